//! Logical time and its arithmetic.
//!
//! Floats are compared by their bits and added with care, so nothing here raises an invalid or
//! overflow exception in a federate that runs with floating-point traps on.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Result, ensure, error};

/// A user's own time type. Its times and intervals are their encodings.
pub trait CustomTime: Send + Sync {
    fn name(&self) -> &str;
    fn initial(&self) -> Vec<u8>;
    fn final_time(&self) -> Vec<u8>;
    fn epsilon(&self) -> Vec<u8>;
    fn is_time(&self, time: &[u8]) -> bool;
    /// False for a negative interval too.
    fn is_interval(&self, interval: &[u8]) -> bool;
    fn compare(&self, time: &[u8], other: &[u8]) -> Ordering;
    /// `None` if the sum would pass the final time.
    fn add(&self, time: &[u8], interval: &[u8]) -> Option<Vec<u8>>;
    /// `None` if the result would precede the initial time.
    fn subtract(&self, time: &[u8], interval: &[u8]) -> Option<Vec<u8>>;
    /// The interval from `earlier` to `later`.
    fn difference(&self, later: &[u8], earlier: &[u8]) -> Vec<u8>;
    fn describe(&self, time: &[u8]) -> String;
}

/// Finds a user's time types by name.
pub trait TimeLibrary: Send + Sync {
    fn find(&self, name: &str) -> Option<Arc<dyn CustomTime>>;
}

/// The encoding of a time or an interval of a user's own type.
#[derive(Clone)]
pub struct CustomValue(Arc<Encoding>);

struct Encoding {
    bytes: Vec<u8>,
    /// Set once a [`Timeline`] has admitted the value.
    arithmetic: Option<Arc<dyn CustomTime>>,
}

impl CustomValue {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self(Arc::new(Encoding { bytes: bytes.into(), arithmetic: None }))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    fn of(arithmetic: &Arc<dyn CustomTime>, bytes: impl Into<Vec<u8>>) -> Self {
        Self(Arc::new(Encoding { bytes: bytes.into(), arithmetic: Some(arithmetic.clone()) }))
    }

    fn arithmetic(&self) -> Option<&Arc<dyn CustomTime>> {
        self.0.arithmetic.as_ref()
    }
}

impl PartialEq for CustomValue {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl fmt::Debug for CustomValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0x")?;
        self.bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl Serialize for CustomValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.bytes())
    }
}

thread_local! {
    /// The type of the times being read from a save, which sorted maps compare as they are filled.
    static READING: RefCell<Option<Arc<dyn CustomTime>>> = const { RefCell::new(None) };
}

impl<'de> Deserialize<'de> for CustomValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = serde_bytes::deserialize(deserializer)?;
        Ok(Self(Arc::new(Encoding { bytes, arithmetic: READING.with_borrow(Clone::clone) })))
    }
}

/// A logical time or a timestamp.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Time {
    /// `HLAinteger64Time`.
    Integer(i64),
    /// `HLAfloat64Time`.
    Float(f64),
    Custom(CustomValue),
}

/// A lookahead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Interval {
    Integer(i64),
    Float(f64),
    Custom(CustomValue),
}

macro_rules! time_value {
    ($($name:ident),*) => {$(
        impl From<i64> for $name {
            fn from(value: i64) -> Self {
                Self::Integer(value)
            }
        }

        impl From<f64> for $name {
            fn from(value: f64) -> Self {
                Self::Float(value)
            }
        }

        impl $name {
            /// The standard encoding: 8 big-endian bytes, or a custom type's own.
            pub fn encode(&self) -> Vec<u8> {
                match self {
                    Self::Integer(value) => value.to_be_bytes().into(),
                    Self::Float(value) => value.to_be_bytes().into(),
                    Self::Custom(value) => value.bytes().into(),
                }
            }

            /// The inverse of [`encode`](Self::encode), for the time implementation of that name.
            pub fn decode(implementation: &str, bytes: &[u8]) -> Result<Self> {
                let eight = || {
                    let size = bytes.len();
                    bytes.try_into().map_err(|_| error!(CouldNotDecode, "{implementation} takes 8 bytes, not {size}"))
                };
                Ok(match implementation {
                    Timeline::INTEGER => Self::Integer(i64::from_be_bytes(eight()?)),
                    Timeline::FLOAT => Self::Float(f64::from_be_bytes(eight()?)),
                    _ => Self::Custom(CustomValue::new(bytes)),
                })
            }

            fn type_name(&self) -> &'static str {
                match self {
                    Self::Integer(_) => Timeline::INTEGER,
                    Self::Float(_) => Timeline::FLOAT,
                    Self::Custom(_) => "a custom time type",
                }
            }
        }
    )*};
}
time_value!(Time, Interval);

impl Time {
    /// `None` if the sum would pass the final time.
    #[inline]
    pub(crate) fn checked_add(&self, interval: &Interval) -> Option<Self> {
        match (self, interval) {
            (Self::Integer(time), Interval::Integer(interval)) => {
                time.checked_add(*interval).map(Self::Integer)
            }
            (&Self::Float(time), &Interval::Float(interval)) => {
                let fits =
                    time.max(interval) <= f64::MAX / 2.0 || time / 2.0 + interval / 2.0 <= f64::MAX / 2.0;
                fits.then(|| Self::Float(time + std::hint::black_box(interval)))
            }
            (Self::Custom(time), Interval::Custom(interval)) => {
                let arithmetic = time.arithmetic().or(interval.arithmetic())?;
                let sum = arithmetic.add(time.bytes(), interval.bytes())?;
                Some(Self::Custom(CustomValue::of(arithmetic, sum)))
            }
            _ => None,
        }
    }

    /// `None` if the result would precede the initial time.
    pub(crate) fn checked_sub(&self, interval: &Interval) -> Option<Self> {
        match (self, interval) {
            (Self::Integer(time), Interval::Integer(interval)) => {
                (time >= interval).then(|| Self::Integer(time - interval))
            }
            (Self::Float(time), Interval::Float(interval)) => {
                (time >= interval).then(|| Self::Float(time - interval))
            }
            (Self::Custom(time), Interval::Custom(interval)) => {
                let arithmetic = time.arithmetic().or(interval.arithmetic())?;
                let rest = arithmetic.subtract(time.bytes(), interval.bytes())?;
                Some(Self::Custom(CustomValue::of(arithmetic, rest)))
            }
            _ => None,
        }
    }

    /// The next time that the type can hold, if this is not the final one.
    pub(crate) fn successor(&self) -> Option<Self> {
        match self {
            Self::Integer(time) => time.checked_add(1).map(Self::Integer),
            Self::Float(time) => (*time < f64::MAX).then(|| Self::Float(time.next_up())),
            Self::Custom(time) => {
                self.checked_add(&Interval::Custom(CustomValue::new(time.arithmetic()?.epsilon())))
            }
        }
    }

    /// The final time of this time's type.
    #[cold]
    pub(crate) fn final_time(self) -> Self {
        match &self {
            Self::Integer(_) => Self::Integer(i64::MAX),
            Self::Float(_) => Self::Float(f64::MAX),
            Self::Custom(time) => match time.arithmetic() {
                Some(arithmetic) => Self::Custom(CustomValue::of(arithmetic, arithmetic.final_time())),
                None => self,
            },
        }
    }

    pub(crate) fn since(&self, earlier: &Self) -> Option<Interval> {
        match (self, earlier) {
            (Self::Integer(later), Self::Integer(earlier)) => Some(Interval::Integer(later - earlier)),
            (Self::Float(later), Self::Float(earlier)) => Some(Interval::Float(later - earlier)),
            (Self::Custom(later), Self::Custom(earlier)) => {
                let arithmetic = later.arithmetic()?;
                let difference = arithmetic.difference(later.bytes(), earlier.bytes());
                Some(Interval::Custom(CustomValue::of(arithmetic, difference)))
            }
            _ => None,
        }
    }

    #[cold]
    fn compare_unusual(&self, other: &Self) -> Ordering {
        let (Self::Custom(a), Self::Custom(b)) = (self, other) else {
            return self.type_name().cmp(other.type_name());
        };
        match a.arithmetic().or(b.arithmetic()) {
            Some(arithmetic) => arithmetic.compare(a.bytes(), b.bytes()),
            None => a.bytes().cmp(b.bytes()),
        }
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Float(a), Self::Float(b)) => a.total_cmp(b),
            _ => self.compare_unusual(other),
        }
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(time) => write!(f, "{time}"),
            Self::Float(time) => write_float(f, *time),
            Self::Custom(time) => match time.arithmetic() {
                Some(arithmetic) => f.write_str(&arithmetic.describe(time.bytes())),
                None => write!(f, "{time:?}"),
            },
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(interval) => write!(f, "{interval}"),
            Self::Float(interval) => write_float(f, *interval),
            Self::Custom(interval) => write!(f, "{interval:?}"),
        }
    }
}

fn write_float(f: &mut fmt::Formatter<'_>, value: f64) -> fmt::Result {
    // Formatting compares the value, which would trap on a NaN.
    let is_nan = std::hint::black_box(value.to_bits()) << 1 > f64::INFINITY.to_bits() << 1;
    if is_nan { f.write_str("NaN") } else { write!(f, "{value:?}") }
}

/// A float in the range of `HLAfloat64Time`. Infinity, which some RTIs use as the final time,
/// counts as that.
#[inline]
fn admit_float(value: f64) -> Option<f64> {
    match value.to_bits() {
        bits if bits <= f64::INFINITY.to_bits() => Some(f64::from_bits(bits.min(f64::MAX.to_bits()))),
        bits => (bits << 1 == 0).then_some(0.0),
    }
}

/// The time implementation of one federation execution.
#[derive(Clone, Default)]
pub enum Timeline {
    Integer,
    #[default]
    Float,
    Custom(Arc<dyn CustomTime>),
}

impl Timeline {
    pub const INTEGER: &str = "HLAinteger64Time";
    pub const FLOAT: &str = "HLAfloat64Time";

    pub(crate) fn named(name: &str, library: Option<&dyn TimeLibrary>) -> Result<Self> {
        match name {
            Self::INTEGER => Ok(Self::Integer),
            Self::FLOAT | "" => Ok(Self::Float),
            _ => library.and_then(|library| library.find(name)).map(Self::Custom).ok_or_else(|| {
                error!(
                    CouldNotCreateLogicalTimeFactory,
                    "no time implementation is named {name:?}: use {} or {}; a custom type needs the \
                     address `inproc`, or a server that was started with `--time-library`",
                    Self::INTEGER,
                    Self::FLOAT
                )
            }),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Integer => Self::INTEGER,
            Self::Float => Self::FLOAT,
            Self::Custom(arithmetic) => arithmetic.name(),
        }
    }

    /// Runs `read`, and makes the times that it deserializes ready for comparing.
    pub(crate) fn reading<T>(&self, read: impl FnOnce() -> T) -> T {
        let Self::Custom(arithmetic) = self else { return read() };
        READING.set(Some(arithmetic.clone()));
        let value = read();
        READING.set(None);
        value
    }

    pub(crate) fn initial(&self) -> Time {
        match self {
            Self::Integer => Time::Integer(0),
            Self::Float => Time::Float(0.0),
            Self::Custom(arithmetic) => Time::Custom(CustomValue::of(arithmetic, arithmetic.initial())),
        }
    }

    /// Checks a time from outside, and returns it ready for comparing.
    #[inline]
    pub(crate) fn admit(&self, time: &Time) -> Result<Time> {
        let admitted = match (self, time) {
            (Self::Integer, &Time::Integer(value)) => (value >= 0).then_some(Time::Integer(value)),
            (Self::Float, &Time::Float(value)) => admit_float(value).map(Time::Float),
            (Self::Custom(arithmetic), Time::Custom(value)) => arithmetic
                .is_time(value.bytes())
                .then(|| Time::Custom(CustomValue::of(arithmetic, value.bytes()))),
            _ => {
                let (given, used) = (time.type_name(), self.name());
                return Err(error!(
                    InvalidLogicalTime,
                    "{time} is of {given}, but the federation uses {used}"
                ));
            }
        };
        admitted.ok_or_else(|| error!(InvalidLogicalTime, "{time} is outside the range of {}", self.name()))
    }

    pub(crate) fn admit_lookahead(&self, lookahead: &Interval) -> Result<Interval> {
        let (given, used) = (lookahead.type_name(), self.name());
        let is_custom = matches!((self, lookahead), (Self::Custom(_), Interval::Custom(_)));
        ensure!(
            given == used || is_custom,
            InvalidLookahead,
            "{lookahead} is of {given}, but the federation uses {used}"
        );
        let admitted = match (self, lookahead) {
            (_, &Interval::Integer(value)) => (value >= 0).then_some(Interval::Integer(value)),
            (_, &Interval::Float(value)) => admit_float(value).map(Interval::Float),
            (Self::Custom(arithmetic), Interval::Custom(value)) => arithmetic
                .is_interval(value.bytes())
                .then(|| Interval::Custom(CustomValue::of(arithmetic, value.bytes()))),
            (_, Interval::Custom(_)) => None,
        };
        admitted.ok_or_else(|| error!(InvalidLookahead, "{lookahead} is negative, or no interval of {used}"))
    }
}
