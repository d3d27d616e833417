// The two standard time implementations.
// #editions 2010 2025

package hla.$edition$.time;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;

// #each times
public interface HLA$kind$Time extends LogicalTime<HLA$kind$Time, HLA$kind$Interval> {
  $Number$ getValue();

  @Override boolean isInitial();

  @Override boolean isFinal();

  @Override HLA$kind$Time add(HLA$kind$Interval interval) throws IllegalTimeArithmetic;

  @Override HLA$kind$Time subtract(HLA$kind$Interval interval) throws IllegalTimeArithmetic;

  @Override HLA$kind$Interval distance(HLA$kind$Time other);

  @Override int compareTo(HLA$kind$Time other);

  @Override int encodedLength();

  @Override void encode(byte[] buffer, int offset) throws CouldNotEncode;
}

public interface HLA$kind$Interval extends LogicalTimeInterval<HLA$kind$Interval> {
  $Number$ getValue();

  @Override boolean isZero();

  @Override boolean isEpsilon();

  @Override
  HLA$kind$Interval add(HLA$kind$Interval addend) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

  @Override
  HLA$kind$Interval subtract(HLA$kind$Interval subtrahend)
      throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

  @Override int compareTo(HLA$kind$Interval other);

  @Override int encodedLength();

  @Override void encode(byte[] buffer, int offset) throws CouldNotEncode;
}

public interface HLA$kind$TimeFactory extends LogicalTimeFactory<HLA$kind$Time, HLA$kind$Interval> {
  String NAME = "HLA$kind$Time";

  HLA$kind$Time makeTime($Number$ value);

  HLA$kind$Interval makeInterval($Number$ value);

  @Override HLA$kind$Time decodeTime(byte[] buffer, int offset) throws CouldNotDecode;

  @Override HLA$kind$Interval decodeInterval(byte[] buffer, int offset) throws CouldNotDecode;

  @Override HLA$kind$Time makeInitial();

  @Override HLA$kind$Time makeFinal();

  @Override HLA$kind$Interval makeZero();

  @Override HLA$kind$Interval makeEpsilon();

  @Override String getName();
}

// #end
