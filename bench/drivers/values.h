// The bytes of messages, for the drivers in C and C++.

#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "orders.h"

// Every value is a prefix of this.
typedef struct {
  char* bytes;
  size_t size;
} Payload;

static inline void reserve(Payload* payload, size_t size) {
  if (payload->size < size + sizeof(uint64_t)) {
    free(payload->bytes);
    payload->size = size + sizeof(uint64_t);
    payload->bytes = (char*)calloc(payload->size, 1);
  }
}

static inline const char* stamped(const Payload* payload, uint64_t stamp) {
  return (const char*)memcpy(payload->bytes, &stamp, sizeof stamp);
}

// What a workload is told of a message's values.
typedef struct {
  uint64_t stamp;
  uint64_t bytes;
} Digest;

static inline void digest(Digest* sum, const void* value, size_t size) {
  sum->bytes += size;
  if (size >= sizeof sum->stamp) {
    memcpy(&sum->stamp, value, sizeof sum->stamp);
  }
}
