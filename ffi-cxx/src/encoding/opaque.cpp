#include "encoding/codec.h"

#include <RTI/encoding/HLAopaqueData.h>

namespace partita {
namespace {

class OpaqueCodec final : public Codec {
 public:
  OpaqueCodec() = default;
  OpaqueCodec(const Octet* bytes, std::size_t size) { set(bytes, size); }
  OpaqueCodec(Octet** buffer, std::size_t capacity, std::size_t size) { pointAt(buffer, capacity, size); }
  OpaqueCodec(const OpaqueCodec& other) : OpaqueCodec(other.data(), other.size()) {}

  const Octet* data() const {
    return _external != nullptr ? _external : static_cast<const Octet*>(_own.data());
  }
  std::size_t size() const { return _external != nullptr ? _externalSize : _own.size(); }
  std::size_t capacity() const { return _external != nullptr ? _externalCapacity : _own.size(); }

  void set(const Octet* bytes, std::size_t size) {
    if (bytes == nullptr && size > 0) {
      refuse(L"the pointer to the opaque data is null");
    }
    if (_external == nullptr) {
      _own.setData(bytes, size);
      return;
    }
    requireFit(size, _externalCapacity);
    if (size > 0) {
      std::memmove(_external, bytes, size);
    }
    _externalSize = size;
  }

  void pointAt(Octet** buffer, std::size_t capacity, std::size_t size) {
    if (buffer == nullptr || *buffer == nullptr || capacity == 0) {
      refuse(L"the buffer for the opaque data is null or empty");
    }
    requireFit(size, capacity);
    _external = *buffer;
    _externalCapacity = capacity;
    _externalSize = size;
  }

  unsigned boundary() const override { return countSize; }
  std::size_t length() const override { return countSize + size(); }

  void write(Writer& writer) const override {
    writer.putCount(size());
    std::memcpy(writer.append(size()), data(), size());
  }

  void read(Reader& reader) override {
    const std::size_t count = reader.takeCount();
    set(reader.take(count), count);
  }

 private:
  static void requireFit(std::size_t size, std::size_t capacity) {
    if (size > capacity) {
      refuse(std::to_wstring(size) + L" bytes of opaque data do not fit the buffer of " +
             std::to_wstring(capacity));
    }
  }

  VariableLengthData _own;
  Octet* _external = nullptr;
  std::size_t _externalCapacity = 0;
  std::size_t _externalSize = 0;
};

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

PARTITA_DEFINE_ELEMENT(HLAopaqueData, OpaqueCodec)

HLAopaqueData::HLAopaqueData() { makeCodec<OpaqueCodec>(_impl); }

HLAopaqueData::HLAopaqueData(const Octet* inData, size_t dataSize) {
  makeCodec<OpaqueCodec>(_impl, inData, dataSize);
}

HLAopaqueData::HLAopaqueData(Octet** inData, size_t bufferSize, size_t dataSize) {
  makeCodec<OpaqueCodec>(_impl, inData, bufferSize, dataSize);
}

size_t HLAopaqueData::bufferLength() const { return codecAt<OpaqueCodec>(_impl).capacity(); }
size_t HLAopaqueData::dataLength() const { return codecAt<OpaqueCodec>(_impl).size(); }
const Octet* HLAopaqueData::get() const { return codecAt<OpaqueCodec>(_impl).data(); }

PARTITA_CHAINED(HLAopaqueData)
HLAopaqueData::setDataPointer(Octet** inData, size_t bufferSize, size_t dataSize) {
  codecAt<OpaqueCodec>(_impl).pointAt(inData, bufferSize, dataSize);
  PARTITA_RETURN_CHAINED;
}

PARTITA_CHAINED(HLAopaqueData) HLAopaqueData::set(const Octet* inData, size_t dataSize) {
  codecAt<OpaqueCodec>(_impl).set(inData, dataSize);
  PARTITA_RETURN_CHAINED;
}

#if PARTITA_EDITION == 2010
HLAopaqueData::operator const Octet*() const { return get(); }

PARTITA_DEFINE_FORBIDDEN_ASSIGNMENT(HLAopaqueData)
#endif

}  // namespace PARTITA_NAMESPACE
