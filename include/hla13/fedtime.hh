// HLA 1.3 C++ API, as implemented by Partita.

#ifndef FedTime_h
#define FedTime_h
#define HLA_FEDTIME_HH

#include <string.h>
#include <sys/types.h>

#include <iosfwd>

#include "RTI.hh"

#ifdef PARTITA_HLA13_OPENRTI
#define PARTITA_TIME_METHOD
#define PARTITA_TIME_ARITHMETIC const
#else
#define PARTITA_TIME_METHOD virtual
#define PARTITA_TIME_ARITHMETIC
#endif

// A time or an interval as a double. It compares exactly, and is encoded as 8 big-endian bytes.
class RTI_EXPORT_FEDTIME RTIfedTime : public PARTITA_RTI::FedTime {
 public:
  typedef PARTITA_RTI::Boolean Boolean;

  RTIfedTime();
  RTIfedTime(const double& value);
  RTIfedTime(const FedTime& other);
  RTIfedTime(const RTIfedTime& other);
  virtual ~RTIfedTime();

  virtual void setZero();
  virtual Boolean isZero();
  virtual void setEpsilon();
  virtual void setPositiveInfinity();
  virtual Boolean isPositiveInfinity();
  virtual FedTime& operator+=(const FedTime& other);
  virtual FedTime& operator-=(const FedTime& other);
  virtual Boolean operator<=(const FedTime& other) const;
  virtual Boolean operator<(const FedTime& other) const;
  virtual Boolean operator>=(const FedTime& other) const;
  virtual Boolean operator>(const FedTime& other) const;
  virtual Boolean operator==(const FedTime& other) const;
  virtual FedTime& operator=(const FedTime& other);
  virtual int encodedLength() const;
  virtual void encode(char* buffer) const;
  virtual int getPrintableLength() const;
  virtual void getPrintableString(char* buffer) PARTITA_PRINTING;

  PARTITA_TIME_METHOD double getTime() const;
  PARTITA_TIME_METHOD Boolean operator==(const double& other) const;
  PARTITA_TIME_METHOD Boolean operator!=(const FedTime& other) const;
  PARTITA_TIME_METHOD Boolean operator!=(const double& other) const;
  PARTITA_TIME_METHOD FedTime& operator=(const RTIfedTime& other);
  PARTITA_TIME_METHOD FedTime& operator=(const double& other);
  PARTITA_TIME_METHOD FedTime& operator*=(const FedTime& other);
  PARTITA_TIME_METHOD FedTime& operator/=(const FedTime& other);
  PARTITA_TIME_METHOD FedTime& operator+=(const double& other);
  PARTITA_TIME_METHOD FedTime& operator-=(const double& other);
  PARTITA_TIME_METHOD FedTime& operator*=(const double& other);
  PARTITA_TIME_METHOD FedTime& operator/=(const double& other);
  PARTITA_TIME_METHOD RTIfedTime operator+(const FedTime& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator+(const double& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator-(const FedTime& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator-(const double& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator*(const FedTime& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator*(const double& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator/(const FedTime& other) PARTITA_TIME_ARITHMETIC;
  PARTITA_TIME_METHOD RTIfedTime operator/(const double& other) PARTITA_TIME_ARITHMETIC;
#ifdef PARTITA_HLA13_OPENRTI
  bool isEpsilon() const;
  Boolean operator<=(const double& other) const;
  Boolean operator<(const double& other) const;
  Boolean operator>=(const double& other) const;
  Boolean operator>(const double& other) const;
#endif

 private:
  double _fedTime;
#ifndef PARTITA_HLA13_OPENRTI
  // Only their room is needed.
  double _zero __attribute__((unused));
  double _epsilon __attribute__((unused));
  double _positiveInfinity __attribute__((unused));
#endif
};

RTI_EXPORT_FEDTIME RTIfedTime operator+(const double& left, const PARTITA_RTI::FedTime& right);
RTI_EXPORT_FEDTIME RTIfedTime operator-(const double& left, const PARTITA_RTI::FedTime& right);
RTI_EXPORT_FEDTIME RTIfedTime operator*(const double& left, const PARTITA_RTI::FedTime& right);
RTI_EXPORT_FEDTIME RTIfedTime operator/(const double& left, const PARTITA_RTI::FedTime& right);
#ifndef PARTITA_HLA13_DLC
RTI_EXPORT_FEDTIME std::ostream& operator<<(std::ostream& stream, const RTI::FedTime& time);
#endif

#endif  // FedTime_h
