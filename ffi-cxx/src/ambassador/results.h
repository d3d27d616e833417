// From the C API's statuses, outputs and callback arguments to the C++ API's.

#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "ambassador/arguments.h"
#include "edition.h"
#include "partita.h"
#include "value/data.h"
#include "value/exception.h"
#include "value/handle.h"
#include "value/text.h"

namespace partita {

inline void check(partita_status status) {
  if (status != PARTITA_OK) {
    throwException(partita_error_name(), fromUtf8(partita_error_message()));
  }
}

// Memory that a service has given to its caller.
struct Free {
  void operator()(const void* memory) const { partita_free(memory); }
};
using Given = std::unique_ptr<const void, Free>;

inline VariableLengthData borrowed(partita_bytes bytes) {
  VariableLengthData data;
  if (bytes.size > 0) {
    borrow(data, bytes.data, bytes.size);
  }
  return data;
}

template <class Container, class List>
Container collect(const List& list);

template <class To, class From>
To fromC(const From& from) {
  if constexpr (countsFromZero<To>) {
    return static_cast<To>(from - 1);
  } else if constexpr (std::is_scalar_v<To>) {
    return static_cast<To>(from);
  } else if constexpr (std::is_integral_v<From>) {
    return makeHandle<To>(from);
  } else if constexpr (std::is_same_v<To, std::wstring>) {
    return fromUtf8(from);
  } else if constexpr (std::is_same_v<From, partita_bytes>) {
    return borrowed(from);
  } else if constexpr (std::is_same_v<From, partita_range_bounds>) {
    return {from.lower, from.upper};
  } else if constexpr (std::is_same_v<From, partita_execution>) {
    return {fromUtf8(from.name), fromUtf8(from.time_implementation)};
  } else if constexpr (std::is_same_v<From, partita_member>) {
    return {fromUtf8(from.name), fromUtf8(from.federate_type)};
  } else if constexpr (std::is_same_v<From, partita_federate_save_status>) {
    return {fromC<FederateHandle>(from.federate), fromC<SaveStatus>(from.status)};
  } else if constexpr (std::is_same_v<From, partita_federate_restore_status>) {
#if PARTITA_EDITION == 2000
    return {fromC<FederateHandle>(from.pre_restore), fromC<RestoreStatus>(from.status)};
#else
    return {fromC<FederateHandle>(from.pre_restore), fromC<FederateHandle>(from.post_restore),
            fromC<RestoreStatus>(from.status)};
#endif
  } else {
    return collect<To>(from);
  }
}

template <class Container, class List>
Container collect(const List& list) {
  Container container;
  for (std::size_t index = 0; index < list.count; ++index) {
    container.insert(container.end(), fromC<typename Container::value_type>(list.items[index]));
  }
  return container;
}

// Converts a service's output, and frees it.
template <class To, class From>
To takeOutput(const From& output) {
  Given memory;
  if constexpr (std::is_pointer_v<From>) {
    memory.reset(output);
  } else if constexpr (std::is_class_v<From> && !std::is_same_v<From, partita_range_bounds>) {
    memory.reset(output.items);
  }
  return fromC<To>(output);
}

inline std::wstring timeImplementationName(const partita_ambassador* ambassador) {
  char* name = nullptr;
  check(partita_get_time_implementation_name(ambassador, &name));
  return takeOutput<std::wstring>(name);
}

}  // namespace partita
