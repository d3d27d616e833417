#include "values.h"

#include <algorithm>
#include <cfloat>
#include <cstdio>
#include <mutex>

namespace conformance {
namespace {

using Bytes = std::vector<unsigned char>;
using Names = std::vector<const wchar_t*>;

const Names ORDERS = RECEIVE == 0 ? Names{L"Receive", L"TimeStamp"} : Names{L"", L"Receive", L"TimeStamp"};
const Names RESIGN_ACTIONS = {L"UnconditionallyDivestAttributes",    L"DeleteObjects",
                              L"CancelPendingOwnershipAcquisitions", L"DeleteObjectsThenDivest",
                              L"CancelThenDeleteThenDivest",         L"NoAction"};
const Names GROUPS = {L"Federation", L"Declaration",      L"Object", L"Ownership",
                      L"Time",       L"DataDistribution", L"Support"};

wstring nameOf(std::size_t number, const Names& names) {
  return number < names.size() ? names[number] : std::to_wstring(number);
}

template <class Enumeration>
Enumeration enumerator(const Value& value, const Context& context, const Names& names) {
  const auto number = std::find(names.begin(), names.end(), value.text) - names.begin();
  return context.outOfRange ? noEnumerator<Enumeration>() : static_cast<Enumeration>(number);
}

Bytes bytesOf(const VariableLengthData& data) {
  const auto* first = static_cast<const unsigned char*>(data.data());
  return {first, first + data.size()};
}

// Numbers handles by the end of their encodings, so that every federate gives a handle the same number.
class Numbering {
 public:
  Numbering(std::size_t width, Bytes invalid) : _width(width), _invalid(std::move(invalid)) {
    _invalid.resize(std::max(_invalid.size(), width));
  }

  std::uint64_t number(const Bytes& encoding) {
    const std::uint64_t number = tail(encoding) ^ tail(_invalid);
    if (encoding != guess(number)) {
      const std::lock_guard<std::mutex> lock(_mutex);
      _irregular[number] = encoding;
    }
    return number;
  }

  Bytes encoding(std::uint64_t number) {
    const std::lock_guard<std::mutex> lock(_mutex);
    return _irregular.count(number) != 0 ? _irregular[number] : guess(number);
  }

 private:
  std::uint64_t tail(const Bytes& bytes) const {
    std::uint64_t number = 0;
    for (std::size_t index = bytes.size() - std::min(_width, bytes.size()); index < bytes.size(); ++index) {
      number = number << 8 | bytes[index];
    }
    return number;
  }

  Bytes guess(std::uint64_t number) const {
    Bytes bytes = _invalid;
    for (std::size_t index = 0; index < _width; ++index) {
      bytes[bytes.size() - 1 - index] ^= static_cast<unsigned char>(number >> 8 * index);
    }
    return bytes;
  }

  std::size_t _width;
  Bytes _invalid;
  std::mutex _mutex;
  std::map<std::uint64_t, Bytes> _irregular;
};

template <class Handle>
Bytes invalidEncoding() {
  try {
    return bytesOf(Handle().encode());
  } catch (const Exception&) {
    return {};
  }
}

template <class Handle>
Numbering& numbering() {
  const bool wide =
      std::is_same<Handle, RegionHandle>::value || std::is_same<Handle, MessageRetractionHandle>::value;
  static Numbering instance(wide ? 8 : 4, invalidEncoding<Handle>());
  return instance;
}

// Reaches the protected constructor, because the ambassador decodes only for a joined federate.
template <class Handle>
struct Decoded : Handle {
  explicit Decoded(const Bytes& bytes) : Handle(VariableLengthData(bytes.data(), bytes.size())) {}
};

Json tagged(const char* tag, const Json& value) { return Json::object({{tag, value}}); }

}  // namespace

#define X(Kind)                                                                                  \
  Json::Json(const Kind##Handle& value)                                                          \
      : Json(value.isValid() ? numbering<Kind##Handle>().number(bytesOf(value.encode())) : 0) {} \
                                                                                                 \
  Argument::operator Kind##Handle() const {                                                      \
    if (_value.number == 0) {                                                                    \
      return Kind##Handle();                                                                     \
    }                                                                                            \
    return Decoded<Kind##Handle>(numbering<Kind##Handle>().encoding(_value.number));             \
  }
HANDLES(X)
#undef X

Json Json::raw(std::string text) {
  Json json;
  json.text = std::move(text);
  return json;
}

Json Json::object(std::initializer_list<Field> fields) {
  std::string text;
  for (const Field& field : fields) {
    text.append(text.empty() ? "\"" : ",\"").append(field.name).append("\":").append(field.value.text);
  }
  return raw("{" + text + "}");
}

Json::Json(bool value) : text(value ? "true" : "false") {}

Json::Json(std::uint64_t value) : text(std::to_string(value)) {}

// JSON has no infinity, which is the final time of some classes.
Json::Json(double value) {
  char digits[32];
  text.assign(digits, std::snprintf(digits, sizeof digits, "%.17e", std::min(value, DBL_MAX)));
}

Json::Json(const wstring& value) : text("\"") {
  const auto escape = [this](unsigned unit) {
    char digits[16];
    text.append(digits, std::snprintf(digits, sizeof digits, "\\u%04x", unit));
  };
  for (const wchar_t wide : value) {
    const auto character = std::char_traits<wchar_t>::to_int_type(wide);
    if (character > 0xffff) {
      escape(0xd7c0 + (character >> 10));
      escape(0xdc00 + (character & 0x3ff));
    } else if (character < ' ' || character > '~' || character == '"' || character == '\\') {
      escape(character);
    } else {
      text += static_cast<char>(character);
    }
  }
  text += '"';
}

Json::Json(const VariableLengthData& value) : text("[") {
  for (const unsigned byte : bytesOf(value)) {
    text.append(text.size() == 1 ? "" : ",").append(std::to_string(byte));
  }
  text += ']';
}

Json::Json(const LogicalTime& value)
    : Json(value.implementationName() == L"HLAinteger64Time"
               ? tagged("Integer", raw(std::to_string(HLAinteger64Time(value).getTime())))
           : value.implementationName() == L"HLAfloat64Time"
               ? tagged("Float", HLAfloat64Time(value).getTime())
               : tagged("Custom", value.encode())) {}

Json::Json(const LogicalTimeInterval& value)
    : Json(value.implementationName() == L"HLAinteger64Time"
               ? tagged("Integer", raw(std::to_string(HLAinteger64Interval(value).getInterval())))
           : value.implementationName() == L"HLAfloat64Time"
               ? tagged("Float", HLAfloat64Interval(value).getInterval())
               : tagged("Custom", value.encode())) {}

Json::Json(const RangeBounds& value)
    : Json(object({{"lower", value.getLowerBound()}, {"upper", value.getUpperBound()}})) {}

Json::Json(OrderType value) : Json(nameOf(value, ORDERS)) {}

Json::Json(ResignAction value) : Json(nameOf(value, RESIGN_ACTIONS)) {}

Json::Json(SynchronizationPointFailureReason value)
    : Json(nameOf(value, {L"LabelNotUnique", L"SetMemberNotJoined"})) {}

Json::Json(SaveStatus value)
    : Json(nameOf(value,
                  {L"NoSaveInProgress", L"InstructedToSave", L"Saving", L"WaitingForFederationToSave"})) {}

Json::Json(SaveFailureReason value)
    : Json(nameOf(value, {L"RtiUnableToSave", L"FederateReportedFailure", L"FederateResigned",
                          L"RtiDetectedFailure", L"SaveTimeCannotBeHonored", L"Aborted"})) {}

Json::Json(RestoreStatus value)
    : Json(nameOf(value, {L"NoRestoreInProgress", L"RequestPending", L"WaitingForRestoreToBegin",
                          L"PreparedToRestore", L"Restoring", L"WaitingForFederationToRestore"})) {}

Json::Json(RestoreFailureReason value)
    : Json(nameOf(value, {L"RtiUnableToRestore", L"FederateReportedFailure", L"FederateResigned",
                          L"RtiDetectedFailure", L"Aborted"})) {}

Json::Json(const FederateHandleSaveStatusPair& value)
    : Json(object({{"federate", value.first}, {"status", value.second}})) {}

#if PARTITA_EDITION == 2000
Json::Json(const FederateRestoreStatus& value)
    : Json(object({{"pre_restore", value.first},
                   {"post_restore", value.second == NO_RESTORE_IN_PROGRESS ? FederateHandle() : value.first},
                   {"status", value.second}})) {}
#else
Json::Json(const FederationExecutionInformation& value)
    : Json(object({{"name", value.federationExecutionName},
                   {"time_implementation", value.logicalTimeImplementationName}})) {}

Json::Json(const FederateRestoreStatus& value)
    : Json(object({{"pre_restore", value.preRestoreHandle},
                   {"post_restore", value.postRestoreHandle},
                   {"status", value.status}})) {}
#endif

#if PARTITA_EDITION <= 2010
Argument::operator TransportationType() const {
  const bool known = _value.number == 1 || _value.number == 2;
  return known ? static_cast<TransportationType>(_value.number - 1 + RELIABLE)
               : noEnumerator<TransportationType>();
}
#else
Json::Json(const FederationExecutionMemberInformation& value)
    : Json(object({{"name", value.federateName}, {"federate_type", value.federateType}})) {}
#endif

Argument::operator VariableLengthData() const {
  Bytes bytes;
  for (const Value& item : _value.items) {
    bytes.push_back(static_cast<unsigned char>(item.number));
  }
  return bytes.empty() ? VariableLengthData() : VariableLengthData(bytes.data(), bytes.size());
}

Argument::operator RangeBounds() const { return {_value["lower"].number, _value["upper"].number}; }

Argument::operator OrderType() const { return enumerator<OrderType>(_value, _context, ORDERS); }

Argument::operator ResignAction() const { return enumerator<ResignAction>(_value, _context, RESIGN_ACTIONS); }

Argument::operator ServiceGroup() const { return enumerator<ServiceGroup>(_value, _context, GROUPS); }

Argument::operator AttributeHandleSetRegionHandleSetPairVector() const {
  AttributeHandleSetRegionHandleSetPairVector pairs;
  for (const Value& item : _value.items) {
    const Argument pair(item, _context);
    pairs.emplace_back(pair["attributes"].as<AttributeHandleSet>(), pair["regions"].as<RegionHandleSet>());
  }
  return pairs;
}

Argument::operator std::vector<wstring>() const {
  std::vector<wstring> designators;
  designators.reserve(_value.items.size());
  for (const Value& item : _value.items) {
    designators.push_back(item["designator"].text);
  }
  return designators;
}

Argument::operator const LogicalTime&() const {
  const Value& time = _value.items.at(0);
  if (time.key == "Integer") {
    _time = std::make_unique<HLAinteger64Time>(static_cast<Integer64>(time.number));
  } else if (time.key == "Float") {
    _time = std::make_unique<HLAfloat64Time>(time.real);
  } else {
#if PARTITA_EDITION == 2000
    throw Unsupported{"the driver has no custom time class"};
#else
    _time = _context.rti.getTimeFactory()->decodeLogicalTime(Argument(time, _context));
#endif
  }
  return *_time;
}

Argument::operator const LogicalTimeInterval&() const {
  const Value& interval = _value.items.at(0);
  if (interval.key == "Integer") {
    _interval = std::make_unique<HLAinteger64Interval>(static_cast<Integer64>(interval.number));
  } else if (interval.key == "Float") {
    _interval = std::make_unique<HLAfloat64Interval>(interval.real);
  } else {
#if PARTITA_EDITION == 2000
    throw Unsupported{"the driver has no custom time class"};
#else
    _interval = _context.rti.getTimeFactory()->decodeLogicalTimeInterval(Argument(interval, _context));
#endif
  }
  return *_interval;
}

}  // namespace conformance
