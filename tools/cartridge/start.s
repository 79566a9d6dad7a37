@ The first bytes of a cartridge: room for its header, and the code that sets up memory.
    .syntax unified
    .arm
    .section .start, "ax"
    .global _start
_start:
    b       entry
    .space  0xc0 - 4
@ Emulators take a small file that starts its code any sooner for a link-cable program.
entry:
    b       set_up
@ What `reel gba` reads, to say how much memory the game takes.
    .word   cartridge, __iwram_size, __ewram_size
    .space  16

set_up:
    ldr     r0, =0x04000204         @ the cartridge's wait states, with prefetch
    ldr     r1, =0x4317
    strh    r1, [r0]
    msr     cpsr_c, #0x12           @ interrupt mode
    ldr     sp, =0x03007fa0
    msr     cpsr_c, #0x1f           @ system mode
    ldr     sp, =0x03007f00

    ldr     r0, =0x03000000
    ldr     r1, =__iwram_end
    bl      clear
    ldr     r0, =0x02000000
    ldr     r1, =__ewram_end
    bl      clear
    ldr     r0, =__fast_start
    ldr     r1, =__fast_end
    ldr     r2, =__fast_source
    bl      copy
    ldr     r0, =__data_start
    ldr     r1, =__data_end
    ldr     r2, =__data_source
    bl      copy
    ldr     r0, =main
    bx      r0

clear:
    mov     r2, #0
1:  cmp     r0, r1
    strlo   r2, [r0], #4
    blo     1b
    bx      lr

copy:
    cmp     r0, r1
    ldrlo   r3, [r2], #4
    strlo   r3, [r0], #4
    blo     copy
    bx      lr
    .pool

@ Emulators and flash cartridges look for this, to know what kind of save memory to give.
    .balign 4
    .asciz  "SRAM_V113"
    .balign 4
