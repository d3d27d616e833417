// The C++ half of src/drivers/cxx.rs.

#pragma once

#include <memory>

#include "plugin.h"
#include "rust/cxx.h"

namespace conformance {

struct Callbacks;

class Ambassador : Listener {
 public:
  Ambassador(std::size_t factory, rust::Box<Callbacks> callbacks);
  ~Ambassador() override;
  rust::String perform(const Value& request) const;

 private:
  void invoked(const std::string& callback) const override;

  rust::Box<Callbacks> _callbacks;
  std::unique_ptr<Driver> _driver;
};

std::unique_ptr<Ambassador> make_ambassador(std::size_t factory, rust::Box<Callbacks> callbacks);
std::unique_ptr<Value> make_value();
Value& add_item(Value& parent, rust::Str key);
void set_number(Value& value, std::uint64_t number, double real);
void set_text(Value& value, rust::Slice<const std::uint32_t> characters);

}  // namespace conformance
