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

// Describes a number whose encoding is its bytes in memory, perhaps reversed. Runs of those are the bulk of
// most data, and are copied with no call for each.
struct PlainForm {
  std::uint8_t size = 0;  // Zero for anything else.
  bool isBigEndian = false;

  bool operator==(PlainForm other) const {
    return bitCast<std::uint16_t>(*this) == bitCast<std::uint16_t>(other);
  }

  // Gives `action` a function that copies such a number, in either direction.
  template <class Action>
  [[gnu::always_inline]] void withCopier(Action action) const {
    if (size == 8) {
      isBigEndian ? action(Copier<std::uint64_t, Endian::big>()) : action(Copier<std::uint64_t>());
    } else if (size == 4) {
      isBigEndian ? action(Copier<std::uint32_t, Endian::big>()) : action(Copier<std::uint32_t>());
    } else if (size == 2) {
      isBigEndian ? action(Copier<std::uint16_t, Endian::big>()) : action(Copier<std::uint16_t>());
    } else {
      action(Copier<std::uint8_t>());
    }
  }

  template <class Bits, Endian order = Endian::little>
  struct Copier {
    static constexpr std::size_t size = sizeof(Bits);
    void operator()(void* target, const void* source) const {
      store<Bits, Endian::native>(target, load<Bits, order>(source));
    }
  };
};

class Writer {
 public:
  // `origin` is the offset of the first byte that will be written.
  explicit Writer(std::size_t origin = 0) : _origin(origin) {}

  // Writes straight into `room`, for as long as that is large enough.
  Writer(void* room, std::size_t size) : _data(static_cast<Octet*>(room)), _capacity(size), _origin(0) {}

  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer();

  std::string_view bytes() const { return {_data, _size}; }
  std::size_t offset() const { return _origin + _size; }

  // Pads to `boundary`, and returns the next `size` bytes for the caller to fill at once.
  Octet* append(std::size_t size, unsigned boundary = 1) {
    const std::size_t start = alignUp(offset(), boundary) - _origin;
    if (start + size > _capacity) {
      grow(start + size);
    }
    if (start != _size) {
      std::memset(_data + _size, 0, start - _size);
    }
    _size = start + size;
    return _data + start;
  }

  void align(unsigned boundary) { append(0, boundary); }

  // Writes the plain numbers that come first in [next, end), and returns where it stopped, which may be
  // earlier.
  template <class Member>
  const Member* putPlain(const Member* next, const Member* end) {
    constexpr std::size_t widest = sizeof(std::uint64_t);
    // In locals, because any store of bytes might otherwise have changed the fields.
    Octet* const data = _data;
    const std::size_t origin = _origin;
    const std::size_t capacity = _capacity;
    std::size_t size = _size;
    while (next != end && next->plainForm().size != 0 && size + 2 * widest <= capacity) {
      const PlainForm form = next->plainForm();
      std::memset(data + size, 0, widest);
      form.withCopier([&](auto copy) {
        size = alignUp(origin + size, copy.size) - origin;
        do {
          copy(data + size, next->plainValue());
          size += copy.size;
        } while (++next != end && next->plainForm() == form && size + copy.size <= capacity);
      });
    }
    _size = size;
    return next;
  }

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
  void grow(std::size_t needed);

  std::array<Octet, 512> _local;
  Octet* _data = _local.data();
  std::size_t _size = 0;
  std::size_t _capacity = _local.size();
  std::size_t _origin;
  bool _hasGrown = false;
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
      refuseShort(_bytes.size(), start + size);
    }
    _offset = start + size;
    return _bytes.data() + start;
  }

  void align(unsigned boundary) { take(0, boundary); }

  // Reads the plain numbers that come first in [next, end), and returns the member after them.
  template <class Member>
  Member* takePlain(Member* next, Member* end) {
    const std::string_view bytes = _bytes;
    std::size_t offset = _offset;
    while (next != end && next->plainForm().size != 0) {
      const PlainForm form = next->plainForm();
      form.withCopier([&](auto copy) {
        offset = alignUp(offset, copy.size);
        // A processor may hold a load until it knows where every earlier store goes, so those come first.
        for (; isRunOfFour(next, end, form) && offset + 4 * copy.size <= bytes.size(); next += 4) {
          const std::array<void*, 4> values{next[0].plainValue(), next[1].plainValue(), next[2].plainValue(),
                                            next[3].plainValue()};
          for (void* const value : values) {
            copy(value, bytes.data() + offset);
            offset += copy.size;
          }
        }
        for (; next != end && next->plainForm() == form; ++next) {
          if (offset + copy.size > bytes.size()) {
            refuseShort(bytes.size(), offset + copy.size);
          }
          copy(next->plainValue(), bytes.data() + offset);
          offset += copy.size;
        }
      });
    }
    _offset = offset;
    return next;
  }

  // Reads a count of things that have at least `unit` bytes each, and checks that there is room for them.
  std::size_t takeCount(std::size_t unit = 1) {
    const std::size_t count = load<std::uint32_t>(take(countSize, countSize));
    if (count * unit > remaining()) {
      refuseCount(remaining(), count);
    }
    return count;
  }

  // For an element whose class is the federate's own.
  void takeForeign(DataElement& element);

 private:
  template <class Member>
  static bool isRunOfFour(const Member* next, const Member* end, PlainForm form) {
    return end - next >= 4 && next[0].plainForm() == form && next[1].plainForm() == form &&
           next[2].plainForm() == form && next[3].plainForm() == form;
  }

  // These take no reader, so that one can live in registers.
  [[noreturn]] static void refuseShort(std::size_t size, std::size_t needed);
  [[noreturn]] static void refuseCount(std::size_t remaining, std::size_t count);

  std::string_view _bytes;
  std::size_t _offset = 0;
  const std::vector<Octet>* _asVector = nullptr;
  std::vector<Octet> _copy;
};

}  // namespace partita
