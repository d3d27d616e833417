// The byte streams that codecs write and read. Offsets, and so alignment, count from the start of the whole
// encoding.

#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "edition.h"
#include "value/bytes.h"

#include <RTI/encoding/DataElement.h>

namespace partita {

// The boundary and the size of an element count, which is an HLAinteger32BE.
constexpr unsigned countSize = 4;

// `boundary` is a power of two.
constexpr std::size_t alignUp(std::size_t offset, unsigned boundary) {
  return (offset + boundary - 1) & ~std::size_t{boundary - 1};
}

[[noreturn]] void refuse(const wchar_t* reason);
[[noreturn]] void refuse(const std::wstring& reason);

class Writer {
 public:
  // `origin` is the offset of the first byte that will be written.
  explicit Writer(std::size_t origin = 0) : _origin(origin) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer();

  std::string_view bytes() const { return {_data, _size}; }
  std::size_t offset() const { return _origin + _size; }

  // Pads to `boundary`, and returns the next `size` bytes for the caller to fill at once.
  Octet* append(std::size_t size, unsigned boundary = 1) {
    const std::size_t start = alignUp(offset(), boundary) - _origin;
    if (start + size + slack > _capacity) {
      grow(start + size + slack);
    }
    std::memset(_data + _size, 0, boundary <= slack ? slack : start - _size);
    _size = start + size;
    return _data + start;
  }

  void align(unsigned boundary) { append(0, boundary); }

  // Writes a count, and returns its offset.
  std::size_t putCount(std::size_t count) {
    append(countSize, countSize);
    setCount(offset() - countSize, count);
    return offset() - countSize;
  }

  void setCount(std::size_t countOffset, std::size_t count) {
    if (count > INT32_MAX) {
      refuse(L"the count does not fit an HLAinteger32BE");
    }
    store(_data + (countOffset - _origin), static_cast<std::uint32_t>(count));
  }

  // For an element whose class is the federate's own.
  void putForeign(const DataElement& element);

 private:
  // Spare bytes, which let one store of constant size do any usual padding.
  static constexpr std::size_t slack = 8;

  void grow(std::size_t needed);

  std::array<Octet, 512> _local;
  Octet* _data = _local.data();
  std::size_t _size = 0;
  std::size_t _capacity = _local.size();
  std::size_t _origin;
  std::vector<Octet> _foreign;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : _bytes(bytes) {}
  explicit Reader(const VariableLengthData& data)
      : _bytes(static_cast<const Octet*>(data.data()), data.size()) {}
  Reader(const std::vector<Octet>& buffer, std::size_t index);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  std::size_t offset() const { return _offset; }
  std::size_t remaining() const { return _bytes.size() - _offset; }

  // Skips the padding up to `boundary`, and consumes `size` bytes.
  const Octet* take(std::size_t size, unsigned boundary = 1) {
    const std::size_t start = alignUp(_offset, boundary);
    if (start + size > _bytes.size()) {
      refuseShort(start + size);
    }
    _offset = start + size;
    return _bytes.data() + start;
  }

  void align(unsigned boundary) { take(0, boundary); }

  // Reads a count of things that have at least `unit` bytes each, and checks that there is room for them.
  std::size_t takeCount(std::size_t unit = 1) {
    const std::size_t count = load<std::uint32_t>(take(countSize, countSize));
    if (count * unit > remaining()) {
      refuseCount(count);
    }
    return count;
  }

  // For an element whose class is the federate's own.
  void takeForeign(DataElement& element);

 private:
  [[noreturn]] void refuseShort(std::size_t needed) const;
  [[noreturn]] void refuseCount(std::size_t count) const;

  std::string_view _bytes;
  std::size_t _offset = 0;
  const std::vector<Octet>* _asVector = nullptr;
  std::vector<Octet> _copy;
};

}  // namespace partita
