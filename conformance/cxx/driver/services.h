#pragma once

#include "values.h"

namespace conformance {

// Invokes the service of that name, and returns its reply.
Json call(RTIambassador& rti, const std::string& name, const Argument& a);

// Encodes a tree of data elements. If there are bytes, it first decodes them into the tree.
VariableLengthData encode(const Value& element, const VariableLengthData* bytes);

// Skips the scenario unless the request keeps to what this edition has.
inline void require(bool isExpressible, const std::string& lacking) {
  if (!isExpressible) {
    throw Unsupported{"this edition's C++ API has no " + lacking};
  }
}

inline Json nothing() { return wstring(L"None"); }

inline Json reply(const char* variant, const Json& value) { return Json::object({{variant, value}}); }

}  // namespace conformance
