// Turns the runner's values into the API's, and the API's into JSON.

#pragma once

#include <initializer_list>
#include <memory>

#include "api.h"

namespace conformance {

// Any value of the API converts to its JSON text.
struct Json {
  Json() = default;
  Json(bool value);
  Json(std::uint64_t value);
  Json(double value);
  Json(const wstring& value);
  Json(const VariableLengthData& value);
  Json(const LogicalTime& value);
  Json(const LogicalTimeInterval& value);
  Json(const RangeBounds& value);
  Json(OrderType value);
  Json(ResignAction value);
  Json(SynchronizationPointFailureReason value);
  Json(SaveStatus value);
  Json(SaveFailureReason value);
  Json(RestoreStatus value);
  Json(RestoreFailureReason value);
#if PARTITA_EDITION >= 2010
  Json(const FederationExecutionInformation& value);
#endif
  Json(const FederateHandleSaveStatusPair& value);
  Json(const FederateRestoreStatus& value);
#if PARTITA_EDITION <= 2010
  Json(TransportationType value) : Json(static_cast<std::uint64_t>(value) - RELIABLE + 1) {}
#else
  Json(const FederationExecutionMemberInformation& value);
#endif
#define X(Kind) Json(const Kind##Handle& value);
  HANDLES(X)
#undef X

  template <class T>
  Json(const T* optional) : Json(optional ? Json(*optional) : Json()) {}
  template <class H>
  Json(const std::pair<const H, VariableLengthData>& entry) : Json(array({entry.first, entry.second})) {}
  template <class H>
  Json(const std::map<H, VariableLengthData>& values) : Json(each(values)) {}
  template <class T>
  Json(const std::set<T>& members) : Json(each(members)) {}
  template <class T>
  Json(const std::vector<T>& members) : Json(each(members)) {}

  struct Field;
  static Json raw(std::string text);
  static Json array(std::initializer_list<Json> members) { return each(members); }
  static Json object(std::initializer_list<Field> fields);

  template <class Members>
  static Json each(const Members& members) {
    std::string text;
    for (const auto& member : members) {
      text += (text.empty() ? "" : ",") + Json(member).text;
    }
    return raw("[" + text + "]");
  }

  std::string text = "null";
};

struct Json::Field {
  const char* name;
  Json value;
};

// What the arguments of one request are converted with.
struct Context {
  RTIambassador& rti;
  // Enumerations convert to a number that is no enumerator.
  bool outOfRange;
};

// A value of the runner's, which converts to whichever type a service takes.
class Argument {
 public:
  Argument(const Value& value, const Context& context) : _value(value), _context(context) {}

  Argument operator[](const char* name) const { return {_value[name], _context}; }
  bool present() const { return !_value.null; }
  bool empty() const { return _value.items.empty() && _value.text.empty(); }
  const Value& value() const { return _value; }

  template <class T>
  T as() const {
    return *this;
  }

  operator bool() const { return _value.number != 0; }
  operator wstring() const { return _value.text; }
  operator VariableLengthData() const;
  operator RangeBounds() const;
  operator OrderType() const;
  operator ResignAction() const;
  operator ServiceGroup() const;
  operator AttributeHandleSetRegionHandleSetPairVector() const;
  // The designators of modules.
  operator std::vector<wstring>() const;
  // These last as long as the argument.
  operator const LogicalTime&() const;
  operator const LogicalTimeInterval&() const;
#if PARTITA_EDITION <= 2010
  operator TransportationType() const;
#endif
#define X(Kind) operator Kind##Handle() const;
  HANDLES(X)
#undef X

  template <class T>
  operator std::set<T>() const {
    std::set<T> members;
    for (const Value& item : _value.items) {
      members.insert(Argument(item, _context).as<T>());
    }
    return members;
  }

  template <class H>
  operator std::map<H, VariableLengthData>() const {
    std::map<H, VariableLengthData> values;
    for (const Value& item : _value.items) {
      values[Argument(item.items.at(0), _context).as<H>()] =
          Argument(item.items.at(1), _context).as<VariableLengthData>();
    }
    return values;
  }

 private:
  const Value& _value;
  const Context& _context;
  mutable std::unique_ptr<LogicalTime> _time;
  mutable std::unique_ptr<LogicalTimeInterval> _interval;
};

// A number that is none of an enumeration's enumerators. C++ has no conversion that gives one.
template <class Enumeration>
Enumeration noEnumerator() {
  const int number = 99;
  static_assert(sizeof(Enumeration) == sizeof number, "the API's enumerations are ints");
  Enumeration value;
  __builtin_memcpy(&value, &number, sizeof value);
  return value;
}

}  // namespace conformance
