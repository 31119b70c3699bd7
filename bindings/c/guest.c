/* Loading the library. Only Go may refer to this file: from a static library a linker then takes it after Go, and
 * so runs the constructors in that order. */
#include <stdatomic.h>
#include <unistd.h>

#include "guest.h"

#if defined(__linux__) && !defined(__GLIBC__) && !defined(__ANDROID__)
#error "Sapper's C library needs glibc: on musl, as in Alpine, Go's runtime crashes when a library starts it"
#endif

#ifndef _WIN32
#include <sys/resource.h>
static struct rlimit open_files;
static int knows_open_files;
#endif

static float_mode loaders_mode;
static atomic_int has_started;

/* Go's own constructor runs between this and the next. It starts a thread, from which all of Go's take their mode. */
__attribute__((constructor(101))) static void before_go(void) {
    loaders_mode = enter_go();
#ifndef _WIN32
    knows_open_files = getrlimit(RLIMIT_NOFILE, &open_files) == 0;
#endif
}

/* That thread raises the limit on open files. The host goes on only once it is back, or its children could inherit it. */
__attribute__((constructor)) static void after_go(void) {
    set_mode(loaders_mode);
#ifndef _WIN32
    /* A loader that held a lock which the thread needs would otherwise wait for ever. */
    enum { NAP_MICROSECONDS = 100, MOST_NAPS = 2000 };
    for (int naps = 0; !has_started && naps < MOST_NAPS; naps++) {
        usleep(NAP_MICROSECONDS);
    }
#endif
}

void go_has_started(void) {
#ifndef _WIN32
    if (knows_open_files) {
        setrlimit(RLIMIT_NOFILE, &open_files);
    }
#endif
    has_started = 1;
}
