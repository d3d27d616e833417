// Each thread keeps a bounded stock of the small blocks that it has freed, because a federate typically
// builds and destroys the same values for every message. Any thread may release a block, at any time.

#pragma once

#include <cstddef>

namespace partita::pool {

// How many bytes a request for `size` really gets.
std::size_t roundUp(std::size_t size);

void* allocate(std::size_t size);

// `size` is what was asked for, or what that rounds up to.
void release(void* block, std::size_t size) noexcept;

// A base for small classes whose objects should come from the pool.
struct Pooled {
  static void* operator new(std::size_t size) { return allocate(size); }  // NOLINT(misc-new-delete-overloads)
  static void operator delete(void* block, std::size_t size) noexcept { release(block, size); }
};

}  // namespace partita::pool
