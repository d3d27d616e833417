// Turns the runner's values into those of HLA 1.3, and those into JSON.

#pragma once

#include <RTI.hh>
#include <algorithm>
#include <codecvt>
#include <fedtime.hh>
#include <initializer_list>
#include <limits>
#include <locale>
#include <memory>
#include <sstream>

#include "../plugin.h"

namespace conformance {

// Thrown for a request that this API cannot express.
struct Unsupported {
  std::string reason;
};

inline void require(bool isExpressible, const std::string& lacking) {
  if (!isExpressible) {
    throw Unsupported{"HLA 1.3 has no " + lacking};
  }
}

// The text of a JSON value.
using Json = std::string;

inline Json joined(const std::vector<Json>& parts, const char* brackets) {
  Json text(1, brackets[0]);
  for (const Json& part : parts) {
    text.append(text.size() == 1 ? "" : ",").append(part);
  }
  return text + brackets[1];
}

inline Json json(RTI::ULong number) { return std::to_string(number); }
inline Json json(RTI::Boolean flag) { return flag == RTI::RTI_FALSE ? "false" : "true"; }

inline Json json(const char* text) {
  Json quoted = "\"";
  for (const char letter : std::string(text)) {
    const auto code = static_cast<unsigned char>(letter);
    const bool isPlain = code >= ' ' && code != '"' && code != '\\';
    quoted +=
        isPlain ? Json(1, letter) : Json("\\u00") + "01234567"[code / 16] + "0123456789abcdef"[code % 16];
  }
  return quoted + '"';
}

inline Json field(const char* name, const Json& value) { return json(name) + ":" + value; }
inline Json tagged(const char* name, const Json& value) { return "{" + field(name, value) + "}"; }

inline Json bytes(const char* data, std::size_t size) {
  std::vector<Json> numbers(size);
  std::transform(data, data + size, numbers.begin(), [](unsigned char byte) { return std::to_string(byte); });
  return joined(numbers, "[]");
}

inline Json json(const RTI::FedTime& time) {
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::max_digits10);
  text << std::scientific << std::min(RTIfedTime(time).getTime(), std::numeric_limits<double>::max());
  return tagged("Float", text.str());
}

inline Json json(const RTI::AttributeHandleSet& set) {
  std::vector<Json> handles(set.size());
  for (RTI::ULong index = 0; index < set.size(); ++index) {
    handles[index] = json(set.getHandle(index));
  }
  return joined(handles, "[]");
}

// The runner numbers a retraction handle as the C API does.
constexpr int serialBits = 40;

inline Json json(RTI::EventRetractionHandle handle) {
  const std::uint64_t number = std::uint64_t{handle.sendingFederate} << serialBits | handle.theSerialNumber;
  return number == 0 ? "null" : std::to_string(number);
}

// A value of the runner's, which converts to whichever type a service takes.
class Argument {
 public:
  explicit Argument(const Value& value) : _value(value) {}

  Argument operator[](const char* name) const { return Argument(_value[name]); }
  Argument at(std::size_t index) const { return Argument(_value.items.at(index)); }
  std::size_t size() const { return _value.items.size(); }
  bool present() const { return !_value.null; }
  bool isTrue() const { return _value.number != 0; }
  bool is(const wchar_t* text) const { return _value.text == text; }
  RTI::ULong number() const { return std::min<std::uint64_t>(_value.number, MAX_EXTENT); }

  // The only member of a set.
  Argument one() const {
    require(size() == 1, "such service for several at once");
    return at(0);
  }

  operator RTI::ULong() const { return number(); }
  RTI::Boolean flag() const { return isTrue() ? RTI::RTI_TRUE : RTI::RTI_FALSE; }

  operator RTI::EventRetractionHandle() const {
    const std::uint64_t federate = _value.number >> serialBits;
    return {static_cast<RTI::UniqueID>(_value.number - (federate << serialBits)),
            static_cast<RTI::FederateHandle>(federate)};
  }

  // What the rest return lasts as long as the argument. This is a text or a tag.
  operator const char*() const {
    _text = std::wstring_convert<std::codecvt_utf8<wchar_t>>().to_bytes(_value.text) + content();
    require(_text.find('\0') == std::string::npos, "text with a zero byte");
    return _text.c_str();
  }

  operator const RTI::FedTime&() const {
    const Value& time = _value.items.at(0);
    require(time.key != "Custom", "time but that of its libFedTime");
    _time = time.real;
    if (time.real >= std::numeric_limits<double>::max() ||
        (time.key == "Integer" && time.number == std::numeric_limits<std::int64_t>::max())) {
      _time.setPositiveInfinity();
    }
    return _time;
  }

  operator const RTI::AttributeHandleSet&() const {
    return handles(RTI::AttributeHandleSetFactory::create(size()));
  }
  operator const RTI::FederateHandleSet&() const {
    return handles(RTI::FederateHandleSetFactory::create(size()));
  }
  operator const RTI::AttributeHandleValuePairSet&() const {
    return values(RTI::AttributeSetFactory::create(size()));
  }
  operator const RTI::ParameterHandleValuePairSet&() const {
    return values(RTI::ParameterSetFactory::create(size()));
  }

 private:
  std::string content() const {
    std::string content;
    for (const Value& item : _value.items) {
      content += static_cast<char>(item.number);
    }
    return content;
  }

  template <class Set>
  const Set& handles(Set* set) const {
    _set.reset(set);
    for (const Value& item : _value.items) {
      set->add(item.number);
    }
    return *set;
  }

  template <class Set>
  const Set& values(Set* set) const {
    _set.reset(set);
    for (std::size_t index = 0; index < size(); ++index) {
      const std::string value = at(index).at(1).content();
      set->add(at(index).at(0), value.data(), value.size());
    }
    return *set;
  }

  const Value& _value;
  mutable std::string _text;
  mutable RTIfedTime _time;
  mutable std::shared_ptr<void> _set;
};

}  // namespace conformance
