//! The exceptions that many services share, tried on each service that has them.

use crate::catalogue::SERVICES;
use crate::frame::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(services_need_a_connection, "4.2").since(Edition::Ieee2010),
    standard!(services_need_membership, "4.9"),
    standard!(services_wait_for_a_save, "4.17"),
    standard!(services_wait_for_a_restore, "4.26"),
    standard!(some_services_are_refused_within_an_evoked_callback, "10.41").since(Edition::Ieee2010),
    standard!(some_services_are_refused_within_an_immediate_callback, "4.2").since(Edition::Ieee2010),
    standard!(invalid_enumerators_are_refused, "4.2, 4.10, 10.3, 10.20, 10.32").since(Edition::Ieee2010),
];

fn services_need_a_connection(stage: &Stage) {
    let [a] = stage.federates();
    let samples = Samples::new(stage, &a);
    a.resign_federation_execution(ResignAction::DeleteObjects);
    a.disconnect();
    sweep(&a, &samples, NotConnected);
    sweep(&stage.unconnected("b"), &samples, NotConnected);
}

fn services_need_membership(stage: &Stage) {
    let [a] = stage.federates();
    let samples = Samples::new(stage, &a);
    sweep(&stage.connected("b"), &samples, FederateNotExecutionMember);
    a.resign_federation_execution(ResignAction::DeleteObjects);
    sweep(&a, &samples, FederateNotExecutionMember);
}

fn services_wait_for_a_save(stage: &Stage) {
    let [a] = stage.federates();
    let samples = Samples::new(stage, &a);
    begin_save(&a);
    sweep_with_a_joiner(stage, &a, &samples, SaveInProgress);
    a.federate_save_complete(true);
    next!(a, FederationSaved {});
}

fn services_wait_for_a_restore(stage: &Stage) {
    let [a] = stage.federates();
    let samples = Samples::new(stage, &a);
    begin_save(&a);
    a.federate_save_complete(true);
    next!(a, FederationSaved {});
    a.request_federation_restore("sweep");
    next!(a, RequestFederationRestoreSucceeded { .. });
    next!(a, FederationRestoreBegun {});
    next!(a, InitiateFederateRestore { .. });
    sweep_with_a_joiner(stage, &a, &samples, RestoreInProgress);
    a.federate_restore_complete(true);
    next!(a, FederationRestored {});
}

fn some_services_are_refused_within_an_evoked_callback(stage: &Stage) {
    sweep_within_a_callback(stage, &stage.joined("a"));
}

fn some_services_are_refused_within_an_immediate_callback(stage: &Stage) {
    sweep_within_a_callback(stage, &stage.joined_immediate("a"));
}

fn invalid_enumerators_are_refused(stage: &Stage) {
    let refused = |federate: &Federate, request: Request, kind| {
        federate.raised(federate.perform(Request::OutOfRange(request.into())), kind);
    };
    refused(&stage.unconnected("b"), request().connect(&stage.settings(), false), UnsupportedCallbackModel);
    let a = stage.joined("a");
    refused(&a, request().get_order_name(OrderType::Receive), InvalidOrderType);
    refused(&a, request().normalize_service_group(ServiceGroup::Time), InvalidServiceGroup);
    if stage.edition() == Edition::Ieee2010 {
        refused(&a, request().set_automatic_resign_directive(ResignAction::NoAction), InvalidResignAction);
    }
    refused(&a, request().resign_federation_execution(ResignAction::NoAction), InvalidResignAction);
    assert_eq!(a.get_federate_handle("a"), a.handle());
}

fn begin_save(federate: &Federate) {
    federate.request_federation_save("sweep", None);
    next!(federate, InitiateFederateSave { .. });
    federate.federate_save_begun();
}

fn sweep(federate: &Federate, samples: &Samples, kind: ErrorKind) {
    try_each(federate, samples.requests_raising(kind), kind);
}

/// A member that joins again has made another mistake too.
fn sweep_with_a_joiner(stage: &Stage, member: &Federate, samples: &Samples, kind: ErrorKind) {
    let requests = samples.requests_raising(kind).into_iter();
    let (mut joins, others): (Vec<_>, _) =
        requests.partition(|request| request.service() == Some("JoinFederationExecution"));
    // Before 2010 a join brings no modules.
    for join in joins.iter_mut().filter(|_| stage.edition() < Edition::Ieee2010) {
        *join = request().join_federation_execution(None, "sweep", stage.federation(), []);
    }
    try_each(&stage.connected("joiner"), joins, kind);
    try_each(member, others, kind);
}

fn sweep_within_a_callback(stage: &Stage, federate: &Federate) {
    let requests = Samples::new(stage, federate).requests_raising(CallNotAllowedFromWithinCallback);
    federate.within("ObjectInstanceNameReservationSucceeded", requests.clone());
    federate.reserve_object_instance_name("sweep");
    check_each(federate, &requests, &federate.nested(), CallNotAllowedFromWithinCallback);
    assert_eq!(federate.get_federate_handle("a"), federate.handle());
}

fn try_each(federate: &Federate, requests: Vec<Request>, kind: ErrorKind) {
    let tried =
        requests.into_iter().filter_map(|request| Some((federate.perform_if_offered(&request)?, request)));
    let (outcomes, requests): (Vec<_>, Vec<_>) = tried.unzip();
    check_each(federate, &requests, &outcomes, kind);
}

/// Names every service that is wrong, not only the first.
fn check_each(federate: &Federate, requests: &[Request], outcomes: &[Outcome], kind: ErrorKind) {
    let expected = kind.name(federate.edition());
    let wrong =
        Vec::from_iter(requests.iter().zip(outcomes).filter_map(|(request, outcome)| match outcome {
            Outcome::Raised(exception) if exception.name == expected => None,
            Outcome::Raised(exception) => Some(format!("{} raised {}", request.service()?, exception.name)),
            _ => Some(format!("{} succeeded", request.service()?)),
        }));
    assert!(!requests.is_empty() && requests.len() == outcomes.len());
    assert!(wrong.is_empty(), "{}: instead of {expected}, {}", federate.name(), wrong.join(", "));
}

/// Valid arguments of every type.
struct Samples {
    edition: Edition,
    settings: String,
    federation: String,
    fom: Module,
    federate: FederateHandle,
    class: ObjectClassHandle,
    attribute: AttributeHandle,
    interaction: InteractionClassHandle,
    parameter: ParameterHandle,
    dimension: DimensionHandle,
    object: ObjectInstanceHandle,
    region: RegionHandle,
    transportation: TransportationTypeHandle,
}

impl Samples {
    fn new(stage: &Stage, owner: &Federate) -> Self {
        let (class, attribute) = (owner.class("Track"), owner.attribute("Track", "Location"));
        let (interaction, dimension) = (owner.interaction("Blast"), owner.dimension("X"));
        owner.publish_object_class_attributes(class, [attribute]);
        owner.publish_interaction_class(interaction);
        Self {
            edition: stage.edition(),
            settings: stage.settings(),
            federation: stage.federation().into(),
            fom: stage.fom(),
            federate: owner.handle(),
            class,
            attribute,
            interaction,
            parameter: owner.parameter("Blast", "Size"),
            dimension,
            object: owner.register_object_instance(class, None),
            // An RTI without regions or transportation types can still be swept.
            region: owner.attempt().create_region([dimension]).unwrap_or_default(),
            transportation: owner.attempt().get_transportation_type_handle("HLAreliable").unwrap_or_default(),
        }
    }

    fn requests_raising(&self, kind: ErrorKind) -> Vec<Request> {
        let ambassador = [
            request().connect(&self.settings, false),
            request().disconnect(),
            request().evoke_callback(0.0),
            request().evoke_multiple_callbacks(0.0, 0.0),
            request().disable_callbacks(),
            request().enable_callbacks(),
        ];
        let raises = |request: &Request| {
            SERVICES
                .iter()
                .any(|entry| request.service() == Some(entry.name) && entry.raises(kind, self.edition))
        };
        self.calls().into_iter().map(Request::Call).chain(ambassador).filter(raises).collect()
    }
}

macro_rules! define_calls {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        impl Samples {
            fn calls(&self) -> Vec<Call<'static>> {
                vec![$(Call::$variant { $($field: Sample::of(self, stringify!($field))),* }),*]
            }
        }
    };
}
for_each_call!(define_calls);

trait Sample {
    fn of(samples: &Samples, field: &str) -> Self;
}

macro_rules! samples {
    ($($type:ty, |$samples:pat_param, $field:pat_param| $value:expr;)*) => {$(
        impl Sample for $type {
            fn of($samples: &Samples, $field: &str) -> Self {
                $value
            }
        }
    )*};
}

samples! {
    Text<'_>, |samples, field| match field {
        "federation" => samples.federation.clone().into(),
        "update_rate" | "time_implementation" => "".into(),
        _ => "sweep".into(),
    };
    String, |_, _| "sweep".into();
    u8, |_, _| 0;
    u64, |_, _| 1;
    bool, |_, _| true;
    Module, |samples, _| samples.fom.clone();
    FederateHandle, |samples, _| samples.federate;
    ObjectClassHandle, |samples, _| samples.class;
    AttributeHandle, |samples, _| samples.attribute;
    InteractionClassHandle, |samples, _| samples.interaction;
    ParameterHandle, |samples, _| samples.parameter;
    DimensionHandle, |samples, _| samples.dimension;
    ObjectInstanceHandle, |samples, _| samples.object;
    RegionHandle, |samples, _| samples.region;
    TransportationTypeHandle, |samples, _| samples.transportation;
    MessageRetractionHandle, |_, _| Self(UNKNOWN.into());
    AttributeRegions, |samples, _| pair([samples.attribute], [samples.region]);
    Values<'static, AttributeHandle>, |samples, _| [(samples.attribute, "value")].convert();
    Values<'static, ParameterHandle>, |samples, _| [(samples.parameter, "value")].convert();
    RangeBounds, |_, _| (0..1).into();
    Time, |_, _| 1.into();
    Interval, |_, _| 1.into();
    OrderType, |_, _| Self::Receive;
    ResignAction, |_, _| Self::DeleteObjects;
    ServiceGroup, |_, _| Self::Time;
    Switch, |_, _| Self::AttributeScopeAdvisory;
}

impl<T: Sample + Clone> Sample for List<'_, T> {
    fn of(samples: &Samples, field: &str) -> Self {
        vec![T::of(samples, field)].into()
    }
}

impl<T> Sample for Option<T> {
    fn of(_: &Samples, _: &str) -> Self {
        None
    }
}
