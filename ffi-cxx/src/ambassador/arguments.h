// From the C++ API's arguments to the C API's. What toC returns lasts as long as the expression it is in.

#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "edition.h"
#include "partita.h"
#include "value/handle.h"
#include "value/text.h"

namespace partita {

// An item for each element of a container. It converts to any list of the C API that has such items.
template <class Item>
class CList {
 public:
  template <class Container, class Convert>
  CList(const Container& elements, Convert convert) : _count(elements.size()) {
    if (_count > _inline.size()) {
      _spilled = std::make_unique<Item[]>(_count);
    }
    Item* item = _spilled ? _spilled.get() : _inline.data();
    for (const auto& element : elements) {
      *item++ = convert(element);
    }
  }

  template <class List, class = decltype(List::items)>
  operator List() const {
    return {_spilled ? _spilled.get() : _inline.data(), _count};
  }

 private:
  std::size_t _count;
  std::unique_ptr<Item[]> _spilled;
  std::array<Item, 128> _inline;
};

// A list whose items point into storage of their own.
template <class Item, class Storage>
class OwningCList {
 public:
  template <class Container, class Store, class Point>
  OwningCList(const Container& elements, Store store, Point point) {
    _storage.reserve(elements.size());
    for (const auto& element : elements) {
      _items.push_back(point(_storage.emplace_back(store(element))));
    }
  }

  template <class List, class = decltype(List::items)>
  operator List() const {
    return {_items.data(), _items.size()};
  }

 private:
  std::vector<Storage> _storage;
  std::vector<Item> _items;
};

class CText {
 public:
  explicit CText(const std::wstring& text) : _text(toUtf8(text)) {
    if (const std::size_t at = text.find(L'\0'); at != std::wstring::npos) {
      throw RTIinternalError(L"the text that starts \"" + text.substr(0, at) + L"\" holds a null character");
    }
  }

  operator const char*() const { return _text.c_str(); }

 private:
  std::string _text;
};

// Two enumerations of 2000 count from 0, where the later editions and the C API count from 1.
template <class Type>
#if PARTITA_EDITION == 2000
constexpr bool countsFromZero = std::is_same_v<Type, OrderType> || std::is_same_v<Type, TransportationType>;
#else
constexpr bool countsFromZero = false;
#endif

// Numbers, enumerations and pointers.
template <class Scalar, class = std::enable_if_t<std::is_scalar_v<Scalar>>>
auto toC(Scalar value) {
  if constexpr (countsFromZero<Scalar>) {
    return static_cast<std::uint32_t>(value) + 1;
  } else {
    return value;
  }
}

#define PARTITA_HANDLE_TO_C(Name) \
  inline HandleNumber<Name> toC(const Name& handle) { return numberOf(handle); }
PARTITA_HANDLES(PARTITA_HANDLE_TO_C)
#undef PARTITA_HANDLE_TO_C

inline CText toC(const std::wstring& text) { return CText(text); }

inline partita_bytes toC(const VariableLengthData& data) { return {data.data(), data.size()}; }

inline partita_range_bounds toC(const RangeBounds& bounds) {
  return {bounds.getLowerBound(), bounds.getUpperBound()};
}

template <class Handle>
CList<HandleNumber<Handle>> toC(const std::set<Handle>& handles) {
  return {handles, [](const Handle& handle) { return numberOf(handle); }};
}

template <class Handle>
CList<partita_value> toC(const std::map<Handle, VariableLengthData>& values) {
  return {values, [](const auto& value) {
            return partita_value{numberOf(value.first), value.second.data(), value.second.size()};
          }};
}

inline OwningCList<const char*, CText> toC(const std::set<std::wstring>& names) {
  return {names, [](const std::wstring& name) { return CText(name); },
          [](const CText& name) -> const char* { return name; }};
}

// The API's only vectors of text are of FOM modules.
inline OwningCList<partita_module, CText> toC(const std::vector<std::wstring>& designators) {
  return {designators, [](const std::wstring& designator) { return CText(designator); },
          [](const CText& designator) {
            return partita_module{designator, {}};
          }};
}

using CAttributeRegions = std::pair<CList<partita_attribute_handle>, CList<partita_region_handle>>;

inline OwningCList<partita_attribute_regions, CAttributeRegions> toC(
    const AttributeHandleSetRegionHandleSetPairVector& pairs) {
  return {pairs, [](const auto& pair) { return CAttributeRegions(toC(pair.first), toC(pair.second)); },
          [](const CAttributeRegions& pair) {
            return partita_attribute_regions{pair.first, pair.second};
          }};
}

}  // namespace partita
