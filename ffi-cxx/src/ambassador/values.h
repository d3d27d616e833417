#pragma once

#include <map>
#include <utility>
#include <vector>

#include "ambassador/results.h"

namespace partita {

// The map that every reflection, or every interaction, is delivered in. Its nodes are recycled and its values
// borrow the RTI's buffer, so a message allocates nothing. A copy that the federate makes owns its bytes.
template <class Handle>
class ValueMap {
 public:
  using Map = std::map<Handle, VariableLengthData>;

  const Map& fill(partita_values values) {
    if (!refill(values)) {
      rebuild(values);
    }
    return _map;
  }

 private:
  // Succeeds if the message has the handles of the one before, in order.
  bool refill(partita_values values) {
    if (values.count != _map.size()) {
      return false;
    }
    const partita_value* value = values.items;
    for (auto& [handle, data] : _map) {
      if (numberOf(handle) != value->handle) {
        return false;
      }
      borrow(data, value->data, value->size);
      ++value;
    }
    return true;
  }

  void rebuild(partita_values values) {
    while (!_map.empty()) {
      _spare.push_back(_map.extract(_map.begin()));
    }
    for (std::size_t index = 0; index < values.count; ++index) {
      const partita_value& value = values.items[index];
      borrow(place(value.handle), value.data, value.size);
    }
  }

  VariableLengthData& place(std::uint32_t number) {
    if (_spare.empty()) {
      return _map[makeHandle<Handle>(number)];
    }
    auto node = std::move(_spare.back());
    _spare.pop_back();
    setNumber(node.key(), number);
    return _map.insert(_map.end(), std::move(node))->second;
  }

  Map _map;
  std::vector<typename Map::node_type> _spare;
};

}  // namespace partita
