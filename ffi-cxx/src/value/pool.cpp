#include "value/pool.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>

namespace partita::pool {
namespace {

// Blocks come in powers of two, from 64 bytes to 128 KiB. Larger ones go straight to the allocator.
constexpr int smallestShift = 6;
constexpr int shelfCount = 12;
constexpr std::size_t blockSize(int shelf) { return std::size_t{1} << (smallestShift + shelf); }
constexpr std::size_t largestBlock = blockSize(shelfCount - 1);

// So a thread holds at most 1.5 MiB.
constexpr std::size_t bytesPerShelf = largestBlock;

int shelfFor(std::size_t size) {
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
struct Stock {
  std::array<Shelf, shelfCount> shelves;
  bool wasOpened;
};

thread_local Stock stock;

// Closes the stock when the thread ends. The C library keeps this library loaded until then, even after
// dlclose.
struct Keeper {
  Keeper() {
    stock.wasOpened = true;
    for (int shelf = 0; shelf < shelfCount; ++shelf) {
      stock.shelves[shelf].room = bytesPerShelf / blockSize(shelf);
    }
  }

  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  ~Keeper() {
    for (Shelf& shelf : stock.shelves) {
      while (FreeBlock* const block = shelf.top) {
        shelf.top = block->next;
        ::operator delete(block);
      }
      shelf.room = 0;
    }
  }
};

[[gnu::noinline]] void* allocateFresh(int shelf) {
  if (!stock.wasOpened) {
    thread_local const Keeper keeper;
  }
  return ::operator new(blockSize(shelf));
}

}  // namespace

std::size_t roundUp(std::size_t size) { return size > largestBlock ? size : blockSize(shelfFor(size)); }

void* allocate(std::size_t size) {
  if (size > largestBlock) {
    return ::operator new(size);
  }
  Shelf& shelf = stock.shelves[shelfFor(size)];
  FreeBlock* const block = shelf.top;
  if (block == nullptr) {
    return allocateFresh(shelfFor(size));
  }
  shelf.top = block->next;
  ++shelf.room;
  return block;
}

void release(void* block, std::size_t size) noexcept {
  if (size <= largestBlock) {
    Shelf& shelf = stock.shelves[shelfFor(size)];
    if (shelf.room > 0) {
      --shelf.room;
      shelf.top = new (block) FreeBlock{shelf.top};
      return;
    }
  }
  ::operator delete(block);
}

}  // namespace partita::pool
