#include "value/pool.h"

namespace partita::pool {
namespace {

#ifdef __SANITIZE_ADDRESS__
// A block in stock would hide a use after its release.
constexpr std::size_t bytesPerShelf = 0;
#else
// So a thread holds less than 2 MiB.
constexpr std::size_t bytesPerShelf = largestBlock;
#endif

// Closes the stock when the thread ends. The C library keeps this library loaded until then, even after
// dlclose.
struct Keeper {
  Keeper() {
    threadStock.wasOpened = true;
    const void* nobody = nullptr;
    firstThread.compare_exchange_strong(nobody, thisThread());
    for (int shelf = 0; shelf < shelfCount; ++shelf) {
      stock().shelves[shelf].room = bytesPerShelf / blockSize(shelf);
    }
  }

  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  ~Keeper() {
    for (Shelf& shelf : stock().shelves) {
      while (FreeBlock* const block = shelf.top) {
        shelf.top = block->next;
        ::operator delete(block);
      }
      shelf.room = 0;
    }
    const void* self = thisThread();
    firstThread.compare_exchange_strong(self, nullptr);
  }
};

}  // namespace

[[gnu::noinline]] void* allocateFresh(int shelf) {
  if (!threadStock.wasOpened) {
    thread_local const Keeper keeper;
  }
  return ::operator new(blockSize(shelf));
}

}  // namespace partita::pool
