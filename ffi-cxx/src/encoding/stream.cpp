#include "encoding/stream.h"

#include <algorithm>

#include "value/pool.h"

namespace partita {

void refuse(const wchar_t* reason) { throw EncoderException(reason); }
void refuse(const std::wstring& reason) { throw EncoderException(reason); }

Writer::~Writer() {
  if (_hasGrown) {
    pool::release(_data, _capacity);
  }
}

void Writer::grow(std::size_t needed) {
  const std::size_t capacity = pool::roundUp(std::max(needed, 2 * _capacity));
  auto* const data = static_cast<Octet*>(pool::allocate(capacity));
  std::memcpy(data, _data, _size);
  if (_hasGrown) {
    pool::release(_data, _capacity);
  }
  _hasGrown = true;
  _data = data;
  _capacity = capacity;
}

void Writer::putForeign(const DataElement& element) {
  // The element aligns its parts by the vector's size, so that must agree with our offset on every usual
  // boundary.
  constexpr std::size_t period = 16;
  const std::size_t lead = offset() % period;
  _foreign.reserve(_local.size());
  _foreign.resize(lead);
  element.encodeInto(_foreign);
  if (_foreign.size() < lead) {
    refuse(L"an element's encodeInto shortened the buffer");
  }
  std::memcpy(append(_foreign.size() - lead), _foreign.data() + lead, _foreign.size() - lead);
}

Reader::Reader(const std::vector<Octet>& buffer, std::size_t index)
    : _bytes(buffer.data(), buffer.size()), _offset(index), _asVector(&buffer) {
  if (index > buffer.size()) {
    refuseShort(buffer.size(), index);
  }
}

void Reader::takeForeign(DataElement& element) {
  if (_asVector == nullptr) {
    _copy.assign(_bytes.begin(), _bytes.end());
    _asVector = &_copy;
  }
  const std::size_t end = element.decodeFrom(*_asVector, _offset);
  if (end < _offset || end > _bytes.size()) {
    refuse(L"an element's decodeFrom returned the impossible index " + std::to_wstring(end));
  }
  _offset = end;
}

void Reader::refuseShort(std::size_t size, std::size_t needed) {
  refuse(L"the encoding has " + std::to_wstring(size) + L" bytes, where at least " + std::to_wstring(needed) +
         L" are needed");
}

void Reader::refuseCount(std::size_t remaining, std::size_t count) {
  refuse(L"the encoding gives a count of " + std::to_wstring(static_cast<std::int32_t>(count)) +
         L", but only " + std::to_wstring(remaining) + L" bytes follow");
}

}  // namespace partita
