# What depends on the processor and the system that Reel is built for.

# The portable path is SSE2 on x86-64 and NEON on AArch64.
set(REEL_VECTOR_PATHS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND REEL_VECTOR_PATHS avx2 avx512)
else()
  # As on x86-64, so that text and bytes compare and convert alike.
  add_compile_options(-fsigned-char)
endif()
set(REEL_VECTOR_FLAGS_avx2 -mavx2)
set(REEL_VECTOR_FLAGS_avx512 -mavx512f -mavx512dq -mavx512vl -mavx512bw)

if(MINGW)
  # gcc does not align the stack of Windows for vectors wider than 16 bytes.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
  # The stack of 8 MiB that Linux gives.
  add_link_options(-Wl,--stack,8388608)
endif()
