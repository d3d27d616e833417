//! Pieces of object model modules, for [`Stage::module`](crate::frame::Stage::module).

/// The object class table, with these classes below the root.
pub fn objects(classes: &str) -> String {
    format!("<objects>{}</objects>", scaffold("objectClass", "HLAobjectRoot", classes))
}

/// The interaction class table, with these classes below the root.
pub fn interactions(classes: &str) -> String {
    format!("<interactions>{}</interactions>", scaffold("interactionClass", "HLAinteractionRoot", classes))
}

/// A class that is only named, to hold its subclasses.
pub fn scaffold(element: &str, name: &str, subclasses: &str) -> String {
    format!("<{element}><name>{name}</name>{subclasses}</{element}>")
}

/// A class with reliable, receive-order attributes.
pub fn object_class(name: &str, attributes: &[&str]) -> String {
    let attributes = String::from_iter(attributes.iter().map(|name| {
        format!(
            "<attribute><name>{name}</name><dataType>HLAopaqueData</dataType>\
             <updateType>Conditional</updateType><ownership>DivestAcquire</ownership>\
             <sharing>PublishSubscribe</sharing>\
             <transportation>HLAreliable</transportation><order>Receive</order></attribute>"
        )
    }));
    format!("<objectClass><name>{name}</name><sharing>PublishSubscribe</sharing>{attributes}</objectClass>")
}

/// A reliable, receive-order class.
pub fn interaction_class(name: &str, dimensions: &[&str], parameters: &[&str]) -> String {
    let mut available =
        String::from_iter(dimensions.iter().map(|name| format!("<dimension>{name}</dimension>")));
    if !available.is_empty() {
        available = format!("<dimensions>{available}</dimensions>");
    }
    let parameters =
        String::from_iter(parameters.iter().map(|name| {
            format!("<parameter><name>{name}</name><dataType>HLAopaqueData</dataType></parameter>")
        }));
    format!(
        "<interactionClass><name>{name}</name><sharing>PublishSubscribe</sharing>{available}\
         <transportation>HLAreliable</transportation><order>Receive</order>{parameters}</interactionClass>"
    )
}

/// The dimension table, with one dimension.
pub fn dimension_table(name: &str, upper_bound: u64, default_range: &str) -> String {
    format!(
        "<dimensions><dimension><name>{name}</name><dataType>HLAinteger32BE</dataType>\
         <upperBound>{upper_bound}</upperBound><normalization>linear</normalization>\
         <value>{default_range}</value></dimension></dimensions>"
    )
}
