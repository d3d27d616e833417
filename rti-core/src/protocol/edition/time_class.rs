//! HLA 1.3 and IEEE 1516-2000 have no standard time type. Most federates' classes are a 64-bit number all the
//! same, and those are mapped to whichever standard type the federation has.
//!
//! Floats are looked at by their bits, so that no floating-point trap is raised.

use strum::VariantArray;

use crate::protocol::{CustomValue, Error, ErrorKind, Interval, Result, Time, Timeline};

/// Every whole number up to this one is a float too.
const LAST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
/// The least float above every `i64`.
const PAST_INTEGERS: f64 = -(i64::MIN as f64);

/// The encodings of time that are in common use, by their names in IEEE 1516.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum TimeEncoding {
    #[strum(serialize = "HLAfloat64BE", serialize = "HLAfloat64Time")]
    FloatBigEndian,
    #[strum(serialize = "HLAfloat64LE")]
    FloatLittleEndian,
    #[strum(serialize = "HLAinteger64BE", serialize = "HLAinteger64Time")]
    IntegerBigEndian,
    #[strum(serialize = "HLAinteger64LE")]
    IntegerLittleEndian,
    /// `HLAfloat64BE` as `HLAopaqueData`, which Portico's class for 1516-2000 writes.
    CountedFloat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Number {
    Integer(i64),
    Float(f64),
}

impl TimeEncoding {
    fn is_float(self) -> bool {
        matches!(self, Self::FloatBigEndian | Self::FloatLittleEndian | Self::CountedFloat)
    }

    fn is_big_endian(self) -> bool {
        matches!(self, Self::FloatBigEndian | Self::IntegerBigEndian | Self::CountedFloat)
    }

    fn prefix(self) -> &'static [u8] {
        if self == Self::CountedFloat { &[0, 0, 0, 8] } else { &[] }
    }

    fn decode(self, bytes: &[u8]) -> Option<Number> {
        let bytes = bytes.strip_prefix(self.prefix())?.try_into().ok()?;
        let bits = if self.is_big_endian() { u64::from_be_bytes(bytes) } else { u64::from_le_bytes(bytes) };
        Some(if self.is_float() { Number::Float(f64::from_bits(bits)) } else { Number::Integer(bits as i64) })
    }

    fn encode(self, number: Number) -> Vec<u8> {
        let bits = match number {
            Number::Integer(value) => value as u64,
            Number::Float(value) => value.to_bits(),
        };
        [self.prefix(), &if self.is_big_endian() { bits.to_be_bytes() } else { bits.to_le_bytes() }].concat()
    }
}

impl Number {
    fn last(is_float: bool) -> Self {
        if is_float { Self::Float(f64::MAX) } else { Self::Integer(i64::MAX) }
    }

    fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    #[inline]
    fn is_final(self) -> bool {
        match self {
            Self::Integer(value) => value == i64::MAX,
            Self::Float(value) => [f64::MAX, f64::INFINITY].map(f64::to_bits).contains(&value.to_bits()),
        }
    }

    /// The same number of the other kind, if there is one.
    fn exactly_other(self) -> Option<Self> {
        match self {
            _ if self.is_final() => Some(Self::last(!self.is_float())),
            Self::Integer(value) => (value.unsigned_abs() <= LAST_EXACT).then_some(Self::Float(value as f64)),
            Self::Float(value) if value.abs().to_bits() >= PAST_INTEGERS.to_bits() => None,
            Self::Float(value) => {
                let value = std::hint::black_box(value);
                (value.trunc().to_bits() == value.to_bits()).then_some(Self::Integer(value as i64))
            }
        }
    }
}

/// The time class of a federate of an edition before 2010.
#[derive(Clone, Debug)]
pub struct TimeClass {
    /// The standard or custom type that a federation of such federates has.
    implementation: String,
    /// Absent for a custom type, whose encodings pass as they are.
    number: Option<NumberClass>,
}

#[derive(Clone, Copy, Debug)]
struct NumberClass {
    final_time: Number,
    /// Absent if the federate passes numbers.
    encoding: Option<TimeEncoding>,
}

impl TimeClass {
    /// The class whose final time this is, in the form in which the federate passes times. No bytes stand for
    /// a class of which nothing is known. `named` gives the encoding of a class that is not recognized, and
    /// the type that federations get.
    pub fn of(final_time: &Time, named: Option<TimeEncoding>) -> Option<Self> {
        let (given, encoding) = match final_time {
            Time::Integer(value) => (Number::Integer(*value), None),
            Time::Float(value) => (Number::Float(*value), None),
            Time::Custom(value) if value.bytes().is_empty() => {
                let encoding = named.unwrap_or(TimeEncoding::FloatBigEndian);
                (Number::last(encoding.is_float()), Some(encoding))
            }
            Time::Custom(value) => {
                let fits =
                    |encoding: &TimeEncoding| encoding.decode(value.bytes()).is_some_and(Number::is_final);
                let encoding = TimeEncoding::VARIANTS.iter().copied().find(fits).or(named)?;
                (encoding.decode(value.bytes())?, Some(encoding))
            }
        };
        let final_time = if given.is_final() { given } else { Number::last(given.is_float()) };
        let is_float = named.map_or(given.is_float(), TimeEncoding::is_float);
        let implementation = if is_float { Timeline::FLOAT } else { Timeline::INTEGER }.to_owned();
        Some(Self { implementation, number: Some(NumberClass { final_time, encoding }) })
    }

    /// A type that a [`TimeLibrary`](crate::protocol::TimeLibrary) knows by this name.
    pub fn custom(name: &str) -> Self {
        Self { implementation: name.to_owned(), number: None }
    }

    pub(crate) fn implementation(&self) -> &str {
        &self.implementation
    }

    /// Whether the federate's times are already what the federation takes.
    #[inline]
    pub(crate) fn passes_into(&self, timeline: &Timeline) -> bool {
        match (self.number, timeline) {
            (None, _) | (_, Timeline::Custom(_)) => true,
            (Some(class), _) => {
                class.encoding.is_none() && class.final_time.is_float() == matches!(timeline, Timeline::Float)
            }
        }
    }

    /// A federate's time or interval, as the federation's. It is never rounded.
    pub(crate) fn inward<Q: Quantity>(&self, given: &Q, timeline: &Timeline) -> Result<Q> {
        let invalid = |cause| Error::new(Q::INVALID, cause);
        let number = match (given.number(), self.number.and_then(|class| class.encoding)) {
            (Ok(number), _) => number,
            (Err(bytes), encoding) => encoding
                .and_then(|encoding| encoding.decode(bytes))
                .ok_or_else(|| invalid(format!("{given} is no encoding of the federate's time class")))?,
        };
        if number.is_float() == matches!(timeline, Timeline::Float) {
            return Ok(Q::of(number));
        }
        number.exactly_other().map(Q::of).ok_or_else(|| {
            invalid(format!("the federation uses {}, which cannot hold {}", timeline.name(), Q::of(number)))
        })
    }

    /// The federation's time or interval, as the federate's. A fraction is rounded up for an integer class, so
    /// that no message arrives in the federate's past.
    #[inline]
    pub(crate) fn outward<Q: Quantity>(&self, value: &mut Q) {
        let (Some(class), Ok(number)) = (self.number, value.number()) else { return };
        let number = match (number, class.final_time) {
            _ if number.is_final() => class.final_time,
            (Number::Integer(value), Number::Float(_)) => Number::Float(value as f64),
            (Number::Float(value), Number::Integer(_)) if value.to_bits() >= PAST_INTEGERS.to_bits() => {
                class.final_time
            }
            (Number::Float(value), Number::Integer(_)) => {
                Number::Integer(std::hint::black_box(value).ceil() as i64)
            }
            _ => number,
        };
        *value = class.encoding.map_or_else(|| Q::of(number), |encoding| Q::encoded(encoding.encode(number)));
    }
}

/// A time or an interval.
#[expect(private_interfaces, reason = "only this file calls the methods")]
pub(crate) trait Quantity: std::fmt::Display {
    const INVALID: ErrorKind;

    fn of(number: Number) -> Self;
    fn encoded(bytes: Vec<u8>) -> Self;
    /// The error is the encoding of a value that is no plain number.
    fn number(&self) -> Result<Number, &[u8]>;
}

macro_rules! quantity {
    ($($name:ident: $invalid:ident),*) => {$(
        #[expect(private_interfaces, reason = "as for the trait")]
        impl Quantity for $name {
            const INVALID: ErrorKind = ErrorKind::$invalid;

            #[inline]
            fn of(number: Number) -> Self {
                match number {
                    Number::Integer(value) => Self::Integer(value),
                    Number::Float(value) => Self::Float(value),
                }
            }

            fn encoded(bytes: Vec<u8>) -> Self {
                Self::Custom(CustomValue::new(bytes))
            }

            #[inline]
            fn number(&self) -> Result<Number, &[u8]> {
                match self {
                    Self::Integer(value) => Ok(Number::Integer(*value)),
                    Self::Float(value) => Ok(Number::Float(*value)),
                    Self::Custom(value) => Err(value.bytes()),
                }
            }
        }
    )*};
}
quantity!(Time: InvalidLogicalTime, Interval: InvalidLookahead);

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(bytes: impl Into<Vec<u8>>) -> Time {
        Time::Custom(CustomValue::new(bytes))
    }

    fn outward(class: &TimeClass, time: impl Into<Time>) -> Time {
        let mut time = time.into();
        class.outward(&mut time);
        time
    }

    #[test]
    fn a_class_is_known_by_its_final_time() {
        let cases = [
            (i64::MAX.to_be_bytes(), 7_i64.to_be_bytes(), Timeline::INTEGER),
            (i64::MAX.to_le_bytes(), 7_i64.to_le_bytes(), Timeline::INTEGER),
            (f64::MAX.to_be_bytes(), 7_f64.to_be_bytes(), Timeline::FLOAT),
            (f64::INFINITY.to_le_bytes(), 7_f64.to_le_bytes(), Timeline::FLOAT),
        ];
        for (last, seven, implementation) in cases {
            let class = TimeClass::of(&encoded(last), None).unwrap();
            assert_eq!(class.implementation(), implementation);
            let standard = [
                (Timeline::Integer, Time::Integer(7), Time::Integer(i64::MAX)),
                (Timeline::Float, Time::Float(7.0), Time::Float(f64::MAX)),
            ];
            for (timeline, time, final_time) in standard {
                let inward =
                    |bytes| timeline.admit(&class.inward(&encoded(bytes), &timeline).unwrap()).unwrap();
                assert_eq!([inward(seven), inward(last)], [time.clone(), final_time.clone()]);
                assert_eq!(outward(&class, time), encoded(seven));
                assert_eq!(outward(&class, final_time), encoded(last));
            }
        }
    }

    #[test]
    fn a_float_may_follow_its_length() {
        let counted = |value: f64| encoded([&[0, 0, 0, 8][..], &value.to_be_bytes()].concat());
        let class = TimeClass::of(&counted(f64::MAX), None).unwrap();
        assert_eq!(class.inward(&counted(2.5), &Timeline::Float).unwrap(), Time::Float(2.5));
        assert_eq!(outward(&class, 2.5), counted(2.5));
    }

    #[test]
    fn another_class_needs_its_encoding_named() {
        let last = encoded(1e30_f64.to_le_bytes());
        assert!(TimeClass::of(&last, None).is_none());
        let named = "hlafloat64le".parse().ok();
        assert_eq!(outward(&TimeClass::of(&last, named).unwrap(), 2.5), encoded(2.5_f64.to_le_bytes()));
        assert!(TimeClass::of(&encoded([0xff; 12]), named).is_none());
    }

    #[test]
    fn what_goes_in_is_never_rounded() {
        let (floats, integers) = [1.0.into(), 1.into()].map(|it| TimeClass::of(&it, None).unwrap()).into();
        for value in [2.5, f64::NAN, 1e19, f64::NEG_INFINITY] {
            let error = floats.inward(&Time::Float(value), &Timeline::Integer).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidLogicalTime);
        }
        let error = integers.inward(&Interval::Integer((1 << 53) + 1), &Timeline::Float).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidLookahead);
        assert_eq!(error.message(), "the federation uses HLAfloat64Time, which cannot hold 9007199254740993");
    }

    #[test]
    fn a_fraction_comes_out_as_the_next_whole_time() {
        let class = TimeClass::of(&Time::Integer(i64::MAX), None).unwrap();
        assert_eq!([2.0, 2.25, 1e300].map(|time| outward(&class, time)), [2, 3, i64::MAX].map(Time::Integer));
    }
}
