/* What keeps Go from changing its host, and the host's settings from changing Go's answers. */
#ifndef SAPPER_GUEST_H
#define SAPPER_GUEST_H

#include "sapper.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED
#endif

/* A thread's floating-point mode is its traps, its rounding, and whether tiny numbers become 0. Go needs the usual one: its
 * kernels compute with infinity, and in lanes that they then throw away. fenv.h would take longer than a short query does. */
#if defined(__x86_64__)
#include <xmmintrin.h>
typedef unsigned float_mode;
#define USUAL_MODE 0x1f80
static inline float_mode get_mode(void) { return _mm_getcsr(); }
static inline void set_mode(float_mode mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
typedef uint64_t float_mode;
#define USUAL_MODE 0
static inline float_mode get_mode(void) {
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static inline void set_mode(float_mode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
typedef int float_mode; /* which other processors leave to the host */
#define USUAL_MODE 0
static inline float_mode get_mode(void) { return 0; }
static inline void set_mode(float_mode mode) { (void)mode; }
#endif

/* Sets the usual mode, and returns the one to put back. */
static inline float_mode enter_go(void) {
    float_mode own = get_mode();
    set_mode(USUAL_MODE);
    return own;
}

/* Defines a function of sapper.h, by the one that exports.go has for it. */
#define ENTRY(name, parameters, arguments)          \
    sapper_status go_##name parameters;             \
    EXPORTED sapper_status name parameters {        \
        float_mode own = enter_go();                \
        sapper_status status = go_##name arguments; \
        set_mode(own);                              \
        return status;                              \
    }

/* Go calls this once it has started. */
void go_has_started(void);

#endif
