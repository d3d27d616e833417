// A user's own time: a count of ticks, encoded as 40 decimal digits, which do not sort as bytes because the
// least comes first. Like many, it does not notice when it leaves its range.

#pragma once

#include "edition.h"

#include <cstring>
#include <string>

namespace ticks {

using namespace PARTITA_NAMESPACE;

#if PARTITA_EDITION <= 2010
using Buffer = void*;
#else
using Buffer = const void*;
#endif

constexpr long last = 1000000;

template <class Base>
class Count : public Base {
 public:
  explicit Count(long count = 0) : count(count) {}

  bool operator>(const Base& other) const override { return count > of(other); }
  bool operator<(const Base& other) const override { return count < of(other); }
  bool operator==(const Base& other) const override { return count == of(other); }
  bool operator>=(const Base& other) const override { return count >= of(other); }
  bool operator<=(const Base& other) const override { return count <= of(other); }
  Base& operator=(const Base& other) override { return set(of(other)); }
  Base& operator+=(const LogicalTimeInterval& other) override { return set(count + of(other)); }
  Base& operator-=(const LogicalTimeInterval& other) override { return set(count - of(other)); }

  size_t encodedLength() const override { return 40; }
  VariableLengthData encode() const override {
    const std::string digits = std::to_string(count);
    const std::string text = std::string(digits.rbegin(), digits.rend()) + std::string(encodedLength(), ' ');
    return {text.data(), encodedLength()};
  }
  size_t encode(void* buffer, size_t /*size*/) const override {
    std::memcpy(buffer, encode().data(), encodedLength());
    return encodedLength();
  }
  void decode(const VariableLengthData& data) override {
    if (data.size() != encodedLength()) {
      throw CouldNotDecode(L"not ticks");
    }
    const std::string text(static_cast<const char*>(data.data()), data.size());
    count = std::stol(std::string(text.rbegin(), text.rend()));
  }
  void decode(Buffer buffer, size_t size) override { decode(VariableLengthData(buffer, size)); }
  std::wstring toString() const override { return std::to_wstring(count) + L" ticks"; }
  std::wstring implementationName() const override { return L"Ticks"; }

  long count;

 protected:
  template <class Other>
  static long of(const Other& other) {
    return dynamic_cast<const Count<Other>&>(other).count;
  }

  Base& set(long value) {
    count = value;
    return *this;
  }
};

struct Time : Count<LogicalTime> {
  using Count::Count;
  using Count::operator=;
  void setInitial() override { count = 0; }
  bool isInitial() const override { return count == 0; }
  void setFinal() override { count = last; }
  bool isFinal() const override { return count == last; }
};

struct Interval : Count<LogicalTimeInterval> {
  using Count::Count;
  using Count::operator=;
  void setZero() override { count = 0; }
  bool isZero() const override { return count == 0; }
  void setEpsilon() override { count = 1; }
  bool isEpsilon() const override { return count == 1; }
  void setToDifference(const LogicalTime& later, const LogicalTime& earlier) override {
    count = of(later) - of(earlier);
  }
};

}  // namespace ticks
