// Counts this thread's allocations, by standing in front of glibc's allocator. Include it in one source.

#pragma once

#include <stdlib.h>

#ifdef __cplusplus
#define NO_THROW noexcept
extern "C" {
#else
#define NO_THROW
#endif

static __thread long allocations;

// ASan needs to stand there itself.
#ifndef __SANITIZE_ADDRESS__

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);

void* malloc(size_t size) NO_THROW {
  ++allocations;
  return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) NO_THROW {
  ++allocations;
  return __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) NO_THROW {
  ++allocations;
  return __libc_realloc(block, size);
}

#endif

#ifdef __cplusplus
}
#endif
