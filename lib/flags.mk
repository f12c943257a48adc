# The compiler's flags, for both builds. CMakeLists.txt reads each `NAME := words` line too.

LANGUAGE := -std=c11 -D_GNU_SOURCE=

# These keep the bits the same. They follow the host's own flags, so that they win. Link-time
# inlining could move arithmetic across a change of float mode.
EXACT := -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto
# With FMA at hand gcc 12 fuses complex products even when told not to.
EXACT_ON_X86 := -mno-fma -mno-fma4 -mno-avx512f

# On x86-64 each *_kernel.c is compiled twice more. AVX-512 brings FMA back, so there the
# vectoriser that would use it is off.
AT_8_LANES := -DLANES=8 -mavx2
AT_16_LANES := -DLANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl -fno-tree-vectorize

ON_WASM := -msimd128
# gcc cannot align the Windows stack for wide vectors, yet spills them as if it had.
ON_WINDOWS_GCC := -Wa,-muse-unaligned-vector-move
