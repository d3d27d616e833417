//! HLA 1.3 has one time class, whatever the type of the federation.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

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
