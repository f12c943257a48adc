/* Setting and restoring the processor's floating-point controls. Writing them is slow, so they
 * are written only when the host has changed them. */
#include "core/math/float_mode.h"

#if defined(__x86_64__)

/* MXCSR is the low word. The x87 control word is the high one: we do no x87 arithmetic, but the
 * C library reads its rounding mode when it prints and parses numbers. */
static const uint64_t X87_ROUNDING = UINT64_C(0x0c00) << 32;
static const uint64_t X87_TRAPS_MASKED = UINT64_C(0x003f) << 32;
static const uint64_t SSE_ROUNDING_AND_FLUSHING = 0xe040;
static const uint64_t SSE_TRAPS_MASKED = 0x1f80;

static uint64_t read_control(void)
{
    uint32_t sse = 0;
    uint16_t x87 = 0;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
    return (uint64_t)x87 << 32 | sse;
}

static void write_control(uint64_t control)
{
    const uint32_t sse = (uint32_t)control;
    const uint16_t x87 = (uint16_t)(control >> 32);
    /* A pending x87 flag would trap as soon as the host's mask came back. */
    __asm__ volatile("ldmxcsr %0; fnclex; fldcw %1" : : "m"(sse), "m"(x87) : "memory");
}

static uint64_t made_exact(uint64_t control)
{
    return (control & ~(X87_ROUNDING | SSE_ROUNDING_AND_FLUSHING)) | X87_TRAPS_MASKED |
           SSE_TRAPS_MASKED;
}

#elif defined(__aarch64__)

static uint64_t read_control(void)
{
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static void write_control(uint64_t control)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

/* Every bit of FPCR asks for a departure from IEEE 754's defaults. */
static uint64_t made_exact(uint64_t control)
{
    (void)control;
    return 0;
}

#elif defined(__wasm__)

/* WebAssembly has one mode, and it is ours. */
static uint64_t read_control(void)
{
    return 0;
}

static void write_control(uint64_t control)
{
    (void)control;
}

static uint64_t made_exact(uint64_t control)
{
    return control;
}

#else
#error "libbpt knows the floating-point controls of x86-64, aarch64 and WebAssembly alone"
#endif

float_mode float_mode_enter(void)
{
    const uint64_t control = read_control();
    if (control != made_exact(control)) write_control(made_exact(control));
    return (float_mode){control};
}

void float_mode_leave(const float_mode *previous)
{
    if (previous->control != made_exact(previous->control)) write_control(previous->control);
}
