//! What HLA 1.3 does not tell: the type of a time, and the reason for a failure.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Edition, Federate};

impl Federate {
    /// Checks the reason in a callback, if the edition gives one.
    #[track_caller]
    pub fn was_given<R: Debug + PartialEq>(&self, reason: R, allowed: &[R]) {
        assert!(
            self.edition() == Edition::Hla13 || allowed.contains(&reason),
            "{reason:?} is none of {allowed:?}"
        );
    }
}

/// Turns each floating-point time or interval into the integer one.
pub(super) fn with_integer_times<T: Serialize + DeserializeOwned>(event: &T) -> T {
    fn convert(value: &mut Value) {
        match value {
            Value::Object(fields) if let Some(time) = fields.get("Float").and_then(Value::as_f64) => {
                assert_eq!(time.fract(), 0.0, "{time} is no time of an integer federation");
                *value = json!({ "Integer": time as i64 });
            }
            Value::Object(fields) => fields.values_mut().for_each(convert),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(event).expect("events are JSON");
    convert(&mut value);
    serde_json::from_value(value).expect("only times have changed")
}
