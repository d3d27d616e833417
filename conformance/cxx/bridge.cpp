#include "bridge.h"

#include "partita-conformance/src/drivers/cxx.rs.h"

namespace conformance {

Ambassador::Ambassador(std::size_t factory, rust::Box<Callbacks> callbacks)
    : _callbacks(std::move(callbacks)),
      _driver(reinterpret_cast<decltype(&makeConformanceDriver)>(factory)(*this)) {}

Ambassador::~Ambassador() = default;

rust::String Ambassador::perform(const Value& request) const { return _driver->perform(request); }

void Ambassador::invoked(const std::string& callback) const { _callbacks->invoked(callback); }

std::unique_ptr<Ambassador> make_ambassador(std::size_t factory, rust::Box<Callbacks> callbacks) {
  return std::make_unique<Ambassador>(factory, std::move(callbacks));
}

std::unique_ptr<Value> make_value() { return std::make_unique<Value>(); }

Value& add_item(Value& parent, rust::Str key) {
  parent.null = false;
  parent.items.emplace_back();
  parent.items.back().key.assign(key.data(), key.size());
  return parent.items.back();
}

void set_number(Value& value, std::uint64_t number, double real) {
  value.null = false;
  value.number = number;
  value.real = real;
}

void set_text(Value& value, rust::Slice<const std::uint32_t> characters) {
  value.null = false;
  value.text.assign(characters.data(), characters.data() + characters.size());
}

}  // namespace conformance
