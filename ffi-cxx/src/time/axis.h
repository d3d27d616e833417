// The numbers behind the two standard time types. Nothing here raises a floating-point trap, whatever the
// operands.

#pragma once

#include <algorithm>
#include <array>
#include <cfenv>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>

#include "time/classes.h"
#include "value/bytes.h"

namespace partita {

#if PARTITA_EDITION <= 2010
using EncodedTime = void*;
#else
using EncodedTime = const void*;
#endif

// The standard's classes refuse to leave the range from 0 to the final time. Those of 2000 are OpenRTI's, on
// which compiled federates rely: they go below 0, stop at the ends of the number's range, and end in
// infinity.
constexpr bool saturates = PARTITA_EDITION == 2000;

struct IntegerAxis {
  using Value = Integer64;
  static constexpr const wchar_t* name = L"HLAinteger64Time";
  static constexpr Value epsilon = 1;
  static constexpr Value last = std::numeric_limits<Value>::max();

  static bool isNumber(Value) { return true; }
  static std::int64_t rank(Value value) { return value; }
  static std::wstring toString(Value value) { return std::to_wstring(value); }

  // Empty if the result is off the axis.
  static std::optional<Value> add(Value left, Value right) {
    Value sum = 0;
    const bool overflows = __builtin_add_overflow(left, right, &sum);
    return onAxis(sum, overflows);
  }

  static std::optional<Value> subtract(Value left, Value right) {
    Value difference = 0;
    const bool overflows = __builtin_sub_overflow(left, right, &difference);
    return onAxis(difference, overflows);
  }

  // A result that overflows has wrapped round to the other sign.
  static std::optional<Value> onAxis(Value result, bool overflows) {
    if constexpr (saturates) {
      return !overflows ? result : result < 0 ? last : std::numeric_limits<Value>::min();
    }
    return overflows || result < 0 ? std::nullopt : std::optional(result);
  }
};

// Masks floating-point traps for a scope, and then restores them and the exception flags.
class TrapsMasked {
 public:
  TrapsMasked() { std::feholdexcept(&_saved); }
  TrapsMasked(const TrapsMasked&) = delete;
  TrapsMasked& operator=(const TrapsMasked&) = delete;
  ~TrapsMasked() { std::fesetenv(&_saved); }

 private:
  std::fenv_t _saved{};
};

class FloatAxis {
 public:
  using Value = double;
  static constexpr const wchar_t* name = L"HLAfloat64Time";
  static constexpr Value epsilon = std::numeric_limits<Value>::denorm_min();
  static constexpr Value last =
      saturates ? std::numeric_limits<Value>::infinity() : std::numeric_limits<Value>::max();

  static bool isNumber(Value value) {
    return magnitude(value) <= magnitude(std::numeric_limits<Value>::infinity());
  }

  // The value's place among all doubles: neighbours differ by one, and both zeros give zero.
  static std::int64_t rank(Value value) {
    return bitCast<std::int64_t>(value) < 0 ? -magnitude(value) : magnitude(value);
  }

  // The shortest text that reads back as the same value, in any locale.
  static std::wstring toString(Value value) {
    const TrapsMasked masked;
    std::array<char, 32> text{};
    const auto format =
        isZeroOrWithin(value, 1e-6, 1e16) ? std::chars_format::fixed : std::chars_format::scientific;
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
  }

  // Empty if the result is off the axis. An operand that is not zero moves the value by at least one double,
  // so that epsilon, or a small lookahead, separates two times however large they are.
  static std::optional<Value> add(Value left, Value right) {
    if (!isNumber(left) || !isNumber(right)) {
      return std::nullopt;
    }
    const Value sum = isOrdinary(left) && isOrdinary(right) ? left + right : addWithoutTraps(left, right);
    if (!isNumber(sum)) {
      return std::nullopt;
    }
    std::int64_t place = rank(sum);
    if (place == rank(left) && rank(right) != 0) {
      place += rank(right) > 0 ? 1 : -1;
    }
    if constexpr (saturates) {
      const auto size = bitCast<Value>(std::min(std::abs(place), rank(last)));
      return place < 0 ? -size : size;
    }
    return place < 0 || place > rank(last) ? std::nullopt : std::optional(bitCast<Value>(place));
  }

  static std::optional<Value> subtract(Value left, Value right) { return add(left, -right); }

 private:
  static std::int64_t magnitude(Value value) {
    return bitCast<std::int64_t>(value) & std::numeric_limits<std::int64_t>::max();
  }

  static bool isZeroOrWithin(Value value, Value low, Value high) {
    return magnitude(value) == 0 ||
           (magnitude(value) >= magnitude(low) && magnitude(value) < magnitude(high));
  }

  // The sum of two such values neither overflows nor underflows.
  static bool isOrdinary(Value value) { return isZeroOrWithin(value, 0x1p-960, 0x1p1022); }

  [[gnu::noinline]] static Value addWithoutTraps(Value left, Value right) {
    const TrapsMasked masked;
    volatile Value sum = left;  // Volatile keeps the addition inside the scope.
    sum = sum + right;
    return sum;
  }
};

}  // namespace partita
