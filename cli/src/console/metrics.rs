//! `/metrics`, in Prometheus's text format.

use partita::inspection::{Activity, FederateStatus, FederationStatus};

use crate::terminal::is_unsafe;

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4";

/// A name after its prefix, its help, and its value. A name that ends in `_total` is a counter's.
type Metric<T> = (&'static str, &'static str, fn(&T) -> Option<String>);

const FEDERATION: [Metric<FederationStatus>; 3] = [
    ("federates", "Joined federates.", |it| some(it.federates.len())),
    ("objects", "Object instances, without the MOM's.", |it| some(it.objects)),
    ("synchronization_points", "Points that are not achieved by all.", |it| {
        some(it.synchronization_points.len())
    }),
];

const FEDERATE: [Metric<FederateStatus>; 7] = [
    ("logical_time", "The time of its latest grant.", |it| it.time.number()),
    ("lookahead", "Its lookahead, while it regulates.", |it| it.lookahead.as_ref()?.number()),
    ("advance_wait_seconds", "How long its pending request has waited, or 0.", |it| {
        some(it.request.as_ref().map_or(0.0, |_| it.seconds_in_state))
    }),
    (
        "holds_back_seconds",
        "How long it has not asked to advance while another waits for that, or 0.",
        |it| some(if it.holds_back { it.seconds_in_state } else { 0.0 }),
    ),
    ("queued_messages", "Messages in its timestamp-order queue.", |it| some(it.queued_messages)),
    ("backlog_bytes", "Bytes sent to it that it has not reported as consumed.", |it| some(it.backlog_bytes)),
    ("responding", "0 if its process does not answer.", |it| some(u8::from(it.responding))),
];

const ACTIVITY: [Metric<Activity>; 5] = [
    ("updates_sent_total", "Attribute updates that it sent.", |it| some(it.updates_sent)),
    ("reflections_received_total", "Reflections delivered to it.", |it| some(it.reflections_received)),
    ("interactions_sent_total", "Interactions that it sent.", |it| some(it.interactions_sent)),
    ("interactions_received_total", "Interactions delivered to it.", |it| some(it.interactions_received)),
    ("waiting_callbacks", "Callbacks that wait to be evoked.", |it| some(it.waiting_callbacks)),
];

fn some(value: impl ToString) -> Option<String> {
    Some(value.to_string())
}

pub fn render(federations: &[FederationStatus]) -> String {
    let (mut by_federation, mut by_federate, mut by_activity) = (Vec::new(), Vec::new(), Vec::new());
    for federation in federations {
        let name = escape(&federation.name);
        by_federation.push((format!("{{federation=\"{name}\"}}"), federation));
        for federate in &federation.federates {
            let labels = format!("{{federation=\"{name}\",federate=\"{}\"}}", escape(&federate.name));
            by_activity.extend(federate.activity.as_ref().map(|activity| (labels.clone(), activity)));
            by_federate.push((labels, federate));
        }
    }
    let version = format!("{{version=\"{}\"}}", partita::VERSION);
    [
        family("", &[("build_info", "The console's release.", |()| some(1))], &[(version, &())]),
        family(
            "",
            &[("federations", "Federation executions.", |it: &usize| some(it))],
            &[(String::new(), &federations.len())],
        ),
        family("", &FEDERATION, &by_federation),
        family("federate_", &FEDERATE, &by_federate),
        family("federate_", &ACTIVITY, &by_activity),
    ]
    .concat()
}

fn family<T>(prefix: &str, metrics: &[Metric<T>], subjects: &[(String, &T)]) -> String {
    let mut text = String::new();
    for (name, help, value) in metrics {
        let (name, kind) =
            (format!("partita_{prefix}{name}"), if name.ends_with("_total") { "counter" } else { "gauge" });
        text += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
        text.extend(
            subjects.iter().filter_map(|(labels, it)| Some(format!("{name}{labels} {}\n", value(it)?))),
        );
    }
    text
}

/// The format has escapes for only three characters, so other controls are spelt out.
fn escape(label: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '"' | '\n' => c.escape_default().to_string(),
        c if is_unsafe(c) => format!("\\{}", c.escape_unicode()),
        c => c.into(),
    };
    label.chars().map(escape).collect()
}
