#include "value/data.h"

#include <cstring>
#include <limits>
#include <new>
#include <utility>

#include "value/pool.h"

namespace PARTITA_NAMESPACE {

#if PARTITA_EDITION == 2000
using VariableLengthDataDeleteFunction = void (*)(void*);
#endif

// The head of a pooled block, the rest of which is room for bytes. An empty value may have no block.
class alignas(std::max_align_t) VariableLengthDataImplementation {
 public:
  static VariableLengthDataImplementation* make(size_t room) {
    if (room > std::numeric_limits<size_t>::max() / 2) {
      throw std::bad_alloc();
    }
    const size_t blockSize = partita::pool::roundUp(sizeof(VariableLengthDataImplementation) + room);
    return new (partita::pool::allocate(blockSize)) VariableLengthDataImplementation(blockSize);
  }

  static void destroy(VariableLengthDataImplementation* block) {
    if (block != nullptr) {
      block->refer(nullptr, 0, nullptr);
      partita::pool::release(block, block->_blockSize);
    }
  }

  void* data() const { return _data; }
  size_t size() const { return _size; }
  void* room() { return this + 1; }
  bool hasRoomFor(size_t size) const { return size <= _blockSize - sizeof *this; }

  // Frees the bytes that were taken over earlier, unless they are the ones that are referred to now.
  void refer(void* data, size_t size, VariableLengthDataDeleteFunction deleter) {
    if (_deleter == nullptr || _data != data) {
      if (_deleter != nullptr) {
        _deleter(_data);
      }
      _deleter = deleter;
    } else if (deleter != nullptr) {
      _deleter = deleter;
    }
    _data = data;
    _size = size;
  }

 private:
  explicit VariableLengthDataImplementation(size_t blockSize) : _blockSize(blockSize) {}

  void* _data = nullptr;
  size_t _size = 0;
  VariableLengthDataDeleteFunction _deleter = nullptr;
  size_t _blockSize;
};

class VariableLengthDataFriend {
 public:
  using Block = VariableLengthDataImplementation;

  // `fill` runs while the old bytes still exist, since it may read them.
  template <class Fill>
  static void* own(VariableLengthData& target, size_t size, Fill fill) {
    Block* const old = target._impl;
    Block* const block = old != nullptr && old->hasRoomFor(size) ? old : Block::make(size);
    fill(block->room());
    block->refer(block->room(), size, nullptr);
    if (block != old) {
      target._impl = block;
      Block::destroy(old);
    }
    return block->room();
  }

  static void refer(VariableLengthData& target, void* data, size_t size,
                    VariableLengthDataDeleteFunction deleter) {
    if (target._impl == nullptr) {
      target._impl = Block::make(0);
    }
    if (data == nullptr) {
      target._impl->refer(nullptr, 0, nullptr);
    } else {
      target._impl->refer(data, size, deleter);
    }
  }
};

VariableLengthData::VariableLengthData() : _impl(nullptr) {}

VariableLengthData::VariableLengthData(const void* inData, size_t inSize) : _impl(nullptr) {
  setData(inData, inSize);
}

VariableLengthData::VariableLengthData(const VariableLengthData& rhs)
    : VariableLengthData(rhs.data(), rhs.size()) {}

VariableLengthData::~VariableLengthData() { VariableLengthDataImplementation::destroy(_impl); }

VariableLengthData& VariableLengthData::operator=(const VariableLengthData& rhs) {
  if (this != &rhs) {
    setData(rhs.data(), rhs.size());
  }
  return *this;
}

const void* VariableLengthData::data() const {
  // Never null, and zeros: federates read an empty tag as a C string, and pass it to memcpy.
  static constexpr wchar_t nothing = 0;
  return _impl != nullptr && _impl->data() != nullptr ? _impl->data() : &nothing;
}

size_t VariableLengthData::size() const { return _impl != nullptr ? _impl->size() : 0; }

void VariableLengthData::setData(const void* inData, size_t inSize) {
  if (inData != nullptr && inSize > 0) {
    VariableLengthDataFriend::own(*this, inSize, [=](void* room) { std::memmove(room, inData, inSize); });
  } else if (_impl != nullptr) {
    _impl->refer(nullptr, 0, nullptr);
  }
}

void VariableLengthData::setDataPointer(void* inData, size_t inSize) {
  VariableLengthDataFriend::refer(*this, inData, inSize, nullptr);
}

static void deleteArray(void* bytes) { delete[] static_cast<char*>(bytes); }

#if PARTITA_EDITION == 2000
void VariableLengthData::takeDataPointer(void* inData, size_t inSize) {
  VariableLengthDataFriend::refer(*this, inData, inSize, deleteArray);
}
#else
void VariableLengthData::takeDataPointer(void* inData, size_t inSize, VariableLengthDataDeleteFunction func) {
  VariableLengthDataFriend::refer(*this, inData, inSize, func != nullptr ? func : deleteArray);
}
#endif

}  // namespace PARTITA_NAMESPACE

void* partita::overwrite(rti::VariableLengthData& target, std::size_t size) {
  return VariableLengthDataFriend::own(target, size, [](void*) {});
}
