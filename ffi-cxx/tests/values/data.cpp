#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <thread>

#include "../check.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/time/HLAfloat64Time.h>

// The libraries allocate through these, so the tests can count.
static std::atomic<long> allocations{0};
static std::atomic<long> liveBlocks{0};

void* operator new(size_t size) {
  ++allocations;
  ++liveBlocks;
  void* const block = std::malloc(size);
  return block != nullptr ? block : throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  liveBlocks -= block != nullptr ? 1 : 0;
  std::free(block);
}

void operator delete(void* block, size_t) noexcept { operator delete(block); }

static std::string textOf(const VariableLengthData& data) {
  return {static_cast<const char*>(data.data()), data.size()};
}

TEST(emptyDataReadsAsAnEmptyString) {
  VariableLengthData data;
  CHECK(data.size() == 0 && std::strlen(static_cast<const char*>(data.data())) == 0);
  data.setData("abc", 3);
  data.setData(nullptr, 0);
  CHECK(data.size() == 0 && std::strlen(static_cast<const char*>(data.data())) == 0);
}

TEST(dataOfEverySizeIsKeptAndAligned) {
  VariableLengthData reused;
  for (const size_t size : {1, 32, 33, 4000, 5, 131040, 131041, 3000000, 7}) {
    const std::string text = std::string(size - 1, 'x') + 'y';
    reused.setData(text.data(), size);
    CHECK(textOf(reused) == text && textOf(VariableLengthData(reused)) == text);
    CHECK(reinterpret_cast<std::uintptr_t>(reused.data()) % alignof(std::max_align_t) == 0);
  }
}

TEST(copiesOfBorrowedDataOwnTheirBytes) {
  std::string lent = "abc";
  VariableLengthData borrower;
  borrower.setDataPointer(lent.data(), lent.size());
  const VariableLengthData copied(borrower);
  VariableLengthData assigned;
  assigned = borrower;
  lent[0] = 'X';
  CHECK(textOf(borrower) == "Xbc" && textOf(copied) == "abc" && textOf(assigned) == "abc");
  borrower.setData("new", 3);
  CHECK(lent == "Xbc");
}

TEST(dataMayBeSetFromItsOwnBytes) {
  VariableLengthData data("abcdef", 6);
  data.setData(static_cast<const char*>(data.data()) + 2, 4);
  CHECK(textOf(data) == "cdef");

  const std::string text(100, 't');
  data.takeDataPointer(std::memcpy(new char[100], text.data(), 100), 100);
  data.setData(data.data(), 100);
  CHECK(textOf(data) == text);
}

TEST(takenDataIsFreedExactlyOnce) {
  std::array<int, 2> timesFreed{};
  const auto count = [](void* counter) { ++*static_cast<int*>(counter); };
  {
    VariableLengthData data;
    data.takeDataPointer(&timesFreed[0], sizeof(int), count);
    data.takeDataPointer(&timesFreed[0], 1, count);
    CHECK(VariableLengthData(data).size() == 1 && timesFreed[0] == 0);
    data.takeDataPointer(&timesFreed[1], sizeof(int), count);
  }
  CHECK(timesFreed[0] == 1 && timesFreed[1] == 1);
}

// Under ASan, the pool keeps no stock.
#ifndef __SANITIZE_ADDRESS__
TEST(theSteadyStateAllocatesNothing) {
  const std::string payload(65536, 'p');
  HLAfixedRecord record;
  record.appendElement(HLAunicodeString(std::wstring(1000, L'u')));
  const auto send = [&] {
    std::array<VariableLengthData, 3> values;
    values[0].setData(payload.data(), 64);
    values[1].setData(payload.data(), payload.size());
    values[2] = HLAfloat64BE(HLAfloat64Time(1.5).getTime()).encode();
    record.decode(record.encode());
  };
  send();
  const long before = allocations;
  send();
  CHECK(allocations == before);
}
#endif

TEST(aThreadLeavesNothingBehind) {
  const long before = liveBlocks;
  {
    VariableLengthData outlivesItsThread;
    auto diesInAnotherThread = std::make_unique<VariableLengthData>("main", 4);
    std::thread([&] {
      thread_local VariableLengthData diesAfterThePool;
      diesAfterThePool.setData("late", 4);
      const std::vector<VariableLengthData> many(10000, *diesInAnotherThread);
      outlivesItsThread = many.back();
      diesInAnotherThread.reset();
    }).join();
    CHECK(textOf(outlivesItsThread) == "main");
  }
  CHECK(liveBlocks <= before + 1);  // This thread's pool may keep the block that it was handed.
}
