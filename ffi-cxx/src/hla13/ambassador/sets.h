// The classes behind the sets of handles and of values. Each keeps its order, and its memory when emptied.

#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "hla13/api.h"
#include "partita.h"

namespace partita {

[[noreturn]] void throwBadIndex(std::size_t index, std::size_t size);

inline std::size_t checkedIndex(std::size_t index, std::size_t size) {
  if (index >= size) {
    throwBadIndex(index, size);
  }
  return index;
}

// `Absent` is what removing a handle that is not there throws.
template <class Interface, class Absent>
class HandleSet : public Interface {
 public:
  RTI::ULong size() const override { return _handles.size(); }
  RTI::Handle getHandle(RTI::ULong index) const override {
    return _handles[checkedIndex(index, _handles.size())];
  }
  void empty() override { _handles.clear(); }
  RTI::Boolean isMember(RTI::Handle handle) const override {
    return toBoolean(find(handle) != _handles.end());
  }

  void add(RTI::Handle handle) override {
    if (find(handle) == _handles.end()) {
      _handles.push_back(handle);
    }
  }

  void remove(RTI::Handle handle) override {
    const auto found = find(handle);
    if (found == _handles.end()) {
      throw Absent(("the set lacks the handle " + std::to_string(handle)).c_str());
    }
    _handles.erase(found);
  }

 protected:
  std::vector<RTI::Handle> _handles;

 private:
  auto find(RTI::Handle handle) const { return std::find(_handles.begin(), _handles.end(), handle); }
};

class AttributeSet final : public HandleSet<RTI::AttributeHandleSet, RTI::AttributeNotDefined> {
 public:
  explicit AttributeSet(partita_attribute_set set = {}) { _handles.assign(set.items, set.items + set.count); }
  RTI::Boolean isEmpty() const override { return toBoolean(_handles.empty()); }
};

// `Index` is what getTransportType and its like take: an index for attributes, and nothing for parameters.
template <class Interface, class... Index>
class ValueSet final : public Interface {
 public:
  // Shows a callback's values, without copying them.
  const ValueSet& borrow(partita_values values, const partita_receipt& receipt) {
    empty();
    for (std::size_t index = 0; index < values.count; ++index) {
      const partita_value& value = values.items[index];
      append(value.handle) = {value.handle, static_cast<char*>(const_cast<void*>(value.data)), value.size};
    }
    _receipt = &receipt;
    return *this;
  }

  RTI::ULong size() const override { return _pairs.size(); }
  RTI::Handle getHandle(RTI::ULong index) const override { return at(index).handle; }
  RTI::ULong getValueLength(RTI::ULong index) const override { return at(index).size; }

  void getValue(RTI::ULong index, char* buffer, RTI::ULong& length) const override {
    const char* const value = getValuePointer(index, length);
    std::copy_n(value, length, buffer);
  }

  char* getValuePointer(RTI::ULong index, RTI::ULong& length) const override {
    length = at(index).size;
    return _pairs[index].data;
  }

  RTI::TransportType getTransportType(Index... index) const override {
    return receipt(index...).transportation;
  }
  RTI::OrderType getOrderType(Index... index) const override { return receipt(index...).received_order; }

  RTI::Region* getRegion(Index... index) const override {
    receipt(index...);
    return nullptr;
  }

  void add(RTI::Handle handle, const char* value, RTI::ULong length) override {
    if (length > longestValue || (value == nullptr && length != 0)) {
      throw RTI::ValueLengthExceeded(value == nullptr ? "the value is null" : "a value is limited to 1 GiB");
    }
    const std::size_t index = find(handle);
    if (_buffers.size() <= index) {
      _buffers.resize(index + 1);
    }
    // The value may be the one that it replaces. An empty one still has an address.
    auto& buffer = _buffers[index];
    buffer.resize(std::max<std::size_t>({buffer.size(), length, 1}));
    if (length != 0) {
      std::memmove(buffer.data(), value, length);
    }
    Pair& pair = index < _pairs.size() ? _pairs[index] : append(handle);
    pair = Pair{handle, buffer.data(), length};
  }

  void remove(RTI::Handle handle) override {
    const std::size_t index = find(handle);
    if (index < _pairs.size()) {
      _buffers.resize(std::max(_buffers.size(), _pairs.size()));
      _buffers.erase(_buffers.begin() + index);
      _pairs.erase(_pairs.begin() + index);
    }
  }

  void moveFrom(const Interface& other, RTI::ULong& index) override {
    RTI::ULong length = 0;
    const char* const value = other.getValuePointer(index, length);
    add(other.getHandle(index), value, length);
  }

  void empty() override {
    _pairs.clear();
    _highest = 0;
  }

  RTI::ULong start() const override { return 0; }
  RTI::ULong valid(RTI::ULong index) const override { return index < _pairs.size() ? 1 : 0; }
  RTI::ULong next(RTI::ULong index) const override { return index + 1; }

 private:
  struct Pair {
    RTI::Handle handle;
    char* data;
    std::size_t size;
  };

  static constexpr RTI::ULong longestValue = 1U << 30;

  const Pair& at(RTI::ULong index) const { return _pairs[checkedIndex(index, _pairs.size())]; }

  Pair& append(RTI::Handle handle) {
    _highest = std::max(_highest, handle);
    return _pairs.emplace_back();
  }

  // The size, if the handle is not there.
  std::size_t find(RTI::Handle handle) const {
    const auto has = [handle](const Pair& pair) { return pair.handle == handle; };
    return handle > _highest ? _pairs.size()
                             : std::find_if(_pairs.begin(), _pairs.end(), has) - _pairs.begin();
  }

  const partita_receipt& receipt(Index... index) const {
    (at(index), ...);
    if (_receipt == nullptr) {
      throw RTI::InvalidHandleValuePairSetContext("the set did not come with a callback");
    }
    return *_receipt;
  }

  std::vector<Pair> _pairs;
  // By the index of the pair that it is for.
  std::vector<std::vector<char>> _buffers;
  RTI::Handle _highest = 0;
  const partita_receipt* _receipt = nullptr;
};

using AttributeValues = ValueSet<RTI::AttributeHandleValuePairSet, RTI::ULong>;
using ParameterValues = ValueSet<RTI::ParameterHandleValuePairSet>;

}  // namespace partita
