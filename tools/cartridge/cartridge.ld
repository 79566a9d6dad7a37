/* Where a cartridge's parts go. The top of the fast RAM is left for the stacks. */
MEMORY {
    rom : ORIGIN = 0x08000000, LENGTH = 32M
    iwram : ORIGIN = 0x03000000, LENGTH = 32K - 2560
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
}

ENTRY(_start)

SECTIONS {
    .start : { KEEP(*(.start)) } > rom
    .fast_variables (NOLOAD) : { KEEP(*(.bss.meters)) *(.bss.fast) . = ALIGN(4); } > iwram
    .fast : {
        __fast_start = .;
        *(.iwram)
        *libgcc.a:_divsi3.o(.text) *libgcc.a:_udivsi3.o(.text)
        . = ALIGN(4);
        __fast_end = .;
    } > iwram AT > rom
    __fast_source = LOADADDR(.fast);
    __iwram_end = __fast_end;
    __iwram_size = __iwram_end - ORIGIN(iwram);

    .text : { *(.text .text.*) *(.rodata .rodata.*) . = ALIGN(4); } > rom
    .data : { __data_start = .; *(.data .data.*) . = ALIGN(4); __data_end = .; } > ewram AT > rom
    __data_source = LOADADDR(.data);
    /* `reel gba` appends the art here, and the game's state follows the variables. */
    cartridge_art = __data_source + SIZEOF(.data);
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(8); __ewram_end = .; } > ewram
    __ewram_size = __ewram_end - ORIGIN(ewram);
    cartridge_state = __ewram_end;

    /DISCARD/ : { *(.ARM.exidx*) }
}
