// Each thread keeps a bounded stock of the small blocks that it has freed, because a federate typically
// builds and destroys the same values for every message. Any thread may release a block, at any time.

#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <new>

namespace partita::pool {

// Blocks come in powers of two, from 32 bytes to 128 KiB. Larger ones go straight to the allocator.
constexpr int smallestShift = 5;
constexpr int shelfCount = 13;
constexpr std::size_t blockSize(int shelf) { return std::size_t{1} << (smallestShift + shelf); }
constexpr std::size_t largestBlock = blockSize(shelfCount - 1);

constexpr int shelfFor(std::size_t size) {
  constexpr int bits = 64;
  return bits - smallestShift - __builtin_clzl(std::max(size, blockSize(0)) - 1);
}

struct FreeBlock {
  FreeBlock* next;
};

struct Shelf {
  FreeBlock* top;
  std::size_t room;  // In blocks. Zero before the stock opens and after it closes.
};

// Has no destructor, so it stays usable while the thread's and the program's other objects are destroyed.
struct alignas(64) Stock {
  std::array<Shelf, shelfCount> shelves;
  bool wasOpened;
};

inline thread_local Stock threadStock;

// In a shared library, finding a thread's own variable takes a call that costs more than the allocation.
// So one thread, the first to come, has a stock at a fixed place. The other ways to avoid that call can make
// dlopen fail, or meet a fault of glibc's before 2.40.
inline Stock firstStock;
inline std::atomic<const void*> firstThread;

[[gnu::always_inline]] inline const void* thisThread() {
#if defined(__linux__) && (__GNUC__ >= 11 || __clang_major__ >= 12)
  return __builtin_thread_pointer();
#else
  return &threadStock;
#endif
}

[[gnu::always_inline]] inline Stock& stock() {
  const bool isFirst = firstThread.load(std::memory_order_relaxed) == thisThread();
  return __builtin_expect(isFirst, true) ? firstStock : threadStock;
}

// Also opens the stock.
void* allocateFresh(int shelf);

// How many bytes a request for `size` really gets.
inline std::size_t roundUp(std::size_t size) {
  return size > largestBlock ? size : blockSize(shelfFor(size));
}

[[gnu::always_inline]] inline void* allocate(std::size_t size) {
  if (size > largestBlock) {
    return ::operator new(size);
  }
  Shelf& shelf = stock().shelves[shelfFor(size)];
  FreeBlock* const block = shelf.top;
  if (block == nullptr) {
    return allocateFresh(shelfFor(size));
  }
  shelf.top = block->next;
  ++shelf.room;
  return block;
}

// `size` is what was asked for, or what that rounds up to.
[[gnu::always_inline]] inline void release(void* block, std::size_t size) noexcept {
  if (size <= largestBlock) {
    Shelf& shelf = stock().shelves[shelfFor(size)];
    if (shelf.room > 0) {
      --shelf.room;
      shelf.top = new (block) FreeBlock{shelf.top};
      return;
    }
  }
  ::operator delete(block);
}

// A base for small classes whose objects should come from the pool.
struct Pooled {
  static void* operator new(std::size_t size) { return allocate(size); }  // NOLINT(misc-new-delete-overloads)
  static void operator delete(void* block, std::size_t size) noexcept { release(block, size); }
};

template <class T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <class Other>
  explicit Allocator(const Allocator<Other>&) {}

  T* allocate(std::size_t count) { return static_cast<T*>(pool::allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { release(block, count * sizeof(T)); }
  bool operator==(const Allocator&) const { return true; }
  bool operator!=(const Allocator&) const { return false; }
};

}  // namespace partita::pool
