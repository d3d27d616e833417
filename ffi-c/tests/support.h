// What the test programs share, those of the C++ API too. Include it first.

#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dirent.h>
#include <fenv.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOM "examples/airfield/Airfield.xml"
#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)

static inline void require(bool holds, const char* condition, const char* file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    _exit(1);
  }
}

// Under ASan or valgrind.
static inline bool is_being_checked(void) { return getenv("TEST_IS_BEING_CHECKED") != NULL; }

// Ends a test that hangs.
static inline void start_watchdog(void) { alarm(is_being_checked() ? 1200 : 60); }

static inline int count_entries(const char* path) {
  DIR* directory = opendir(path);
  int count = 0;
  for (const struct dirent* entry = readdir(directory); entry; entry = readdir(directory)) {
    count += entry->d_name[0] != '.';
  }
  closedir(directory);
  return count;
}

static inline int count_threads(void) { return count_entries("/proc/self/task"); }

// What a library must leave as it finds it.
typedef struct {
  int traps, rounding;
  unsigned short x87_control;
  void (*handlers[32])(int);
  bool blocked[32];
} host_state;

static inline host_state read_host_state(void) {
  host_state state;
  memset(&state, 0, sizeof state);
  state.traps = fegetexcept();
  state.rounding = fegetround();
#ifdef __x86_64__
  __asm__ volatile("fnstcw %0" : "=m"(state.x87_control));
  state.traps |= (int)(__builtin_ia32_stmxcsr() >> 6 << 8);
#endif
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  for (int number = 1; number < 32; ++number) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    state.handlers[number] = action.sa_handler;
    state.blocked[number] = sigismember(&blocked, number) == 1;
  }
  return state;
}

// Turns the traps on and changes the rounding, as some simulations do.
static inline host_state become_demanding_host(void) {
  feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
  fesetround(FE_TOWARDZERO);
  return read_host_state();
}

static inline void require_host_state(const host_state* before) {
  const host_state now = read_host_state();
  REQUIRE(now.traps == before->traps && now.rounding == before->rounding);
  REQUIRE(now.x87_control == before->x87_control);
  for (int number = 1; number < 32; ++number) {
    REQUIRE(now.handlers[number] == before->handlers[number] &&
            now.blocked[number] == before->blocked[number]);
  }
}
