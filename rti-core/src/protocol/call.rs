//! The services that a federate invokes.

use serde::{Deserialize, Serialize};

use super::*;

/// Passes the table of services to a macro, so that no layer lists them again.
///
/// A row is `$(#[$doc:meta])* $group:ident $variant:ident $method:ident { $($field:ident: $type:ty),* $(,)? }
/// -> $returned:ty;`. The types are those of [`protocol`](crate::protocol), with the lifetime `'a`.
/// The clauses are those of IEEE 1516.1-2010.
#[macro_export]
macro_rules! for_each_call {
    ($with:ident) => {
        $with! {
            /// Create Federation Execution (4.5). An empty `time_implementation` means `HLAfloat64Time`.
            Federation CreateFederationExecution create_federation_execution {
                federation: Text<'a>,
                modules: List<'a, Module>,
                mim: Option<Module>,
                time_implementation: Text<'a>,
            } -> ();
            /// Destroy Federation Execution (4.6).
            Federation DestroyFederationExecution destroy_federation_execution { federation: Text<'a> } -> ();
            /// List Federation Executions (4.7).
            Federation ListFederationExecutions list_federation_executions {} -> ();
            /// List Federation Execution Members (HLA 4).
            Federation ListFederationExecutionMembers list_federation_execution_members {
                federation: Text<'a>,
            } -> ();
            /// Join Federation Execution (4.9). Without a name, the RTI makes one.
            Federation JoinFederationExecution join_federation_execution {
                name: Option<String>,
                federate_type: Text<'a>,
                federation: Text<'a>,
                modules: List<'a, Module>,
            } -> FederateHandle;
            /// Resign Federation Execution (4.10).
            Federation ResignFederationExecution resign_federation_execution { action: ResignAction } -> ();
            /// Register Federation Synchronization Point (4.11). No federates means all, and those that
            /// join later.
            Federation RegisterFederationSynchronizationPoint register_federation_synchronization_point {
                label: Text<'a>,
                tag: Tag<'a>,
                federates: List<'a, FederateHandle>,
            } -> ();
            /// Synchronization Point Achieved (4.14).
            Federation SynchronizationPointAchieved synchronization_point_achieved {
                label: Text<'a>,
                successfully: bool,
            } -> ();
            /// Request Federation Save (4.16).
            Federation RequestFederationSave request_federation_save {
                label: Text<'a>,
                time: Option<Time>,
            } -> ();
            /// Federate Save Begun (4.18).
            Federation FederateSaveBegun federate_save_begun {} -> ();
            /// Federate Save Complete (4.19).
            Federation FederateSaveComplete federate_save_complete { successfully: bool } -> ();
            /// Abort Federation Save (4.21).
            Federation AbortFederationSave abort_federation_save {} -> ();
            /// Query Federation Save Status (4.22).
            Federation QueryFederationSaveStatus query_federation_save_status {} -> ();
            /// Request Federation Restore (4.24).
            Federation RequestFederationRestore request_federation_restore { label: Text<'a> } -> ();
            /// Federate Restore Complete (4.28).
            Federation FederateRestoreComplete federate_restore_complete { successfully: bool } -> ();
            /// Abort Federation Restore (4.30).
            Federation AbortFederationRestore abort_federation_restore {} -> ();
            /// Query Federation Restore Status (4.31).
            Federation QueryFederationRestoreStatus query_federation_restore_status {} -> ();
            /// Publish Object Class Attributes (5.2).
            Declaration PublishObjectClassAttributes publish_object_class_attributes {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
            } -> ();
            /// Unpublish Object Class (5.3).
            Declaration UnpublishObjectClass unpublish_object_class { class: ObjectClassHandle } -> ();
            /// Unpublish Object Class Attributes (5.3).
            Declaration UnpublishObjectClassAttributes unpublish_object_class_attributes {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
            } -> ();
            /// Publish Interaction Class (5.4).
            Declaration PublishInteractionClass publish_interaction_class {
                class: InteractionClassHandle,
            } -> ();
            /// Unpublish Interaction Class (5.5).
            Declaration UnpublishInteractionClass unpublish_interaction_class {
                class: InteractionClassHandle,
            } -> ();
            /// Publish Object Class Directed Interactions (HLA 4).
            Declaration PublishObjectClassDirectedInteractions publish_object_class_directed_interactions {
                class: ObjectClassHandle,
                interactions: List<'a, InteractionClassHandle>,
            } -> ();
            /// Unpublish Object Class Directed Interactions (HLA 4). `None` means all.
            Declaration UnpublishObjectClassDirectedInteractions unpublish_object_class_directed_interactions {
                class: ObjectClassHandle,
                interactions: Option<Vec<InteractionClassHandle>>,
            } -> ();
            /// Subscribe Object Class Attributes (5.6). An empty `update_rate` means the default, which
            /// drops nothing.
            Declaration SubscribeObjectClassAttributes subscribe_object_class_attributes {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
                active: bool,
                update_rate: Text<'a>,
            } -> ();
            /// Unsubscribe Object Class (5.7).
            Declaration UnsubscribeObjectClass unsubscribe_object_class { class: ObjectClassHandle } -> ();
            /// Unsubscribe Object Class Attributes (5.7).
            Declaration UnsubscribeObjectClassAttributes unsubscribe_object_class_attributes {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
            } -> ();
            /// Subscribe Interaction Class (5.8).
            Declaration SubscribeInteractionClass subscribe_interaction_class {
                class: InteractionClassHandle,
                active: bool,
            } -> ();
            /// Unsubscribe Interaction Class (5.9).
            Declaration UnsubscribeInteractionClass unsubscribe_interaction_class {
                class: InteractionClassHandle,
            } -> ();
            /// Subscribe Object Class Directed Interactions (HLA 4). Unless `universally`, only for
            /// instances of which the federate owns an attribute.
            Declaration SubscribeObjectClassDirectedInteractions subscribe_object_class_directed_interactions {
                class: ObjectClassHandle,
                interactions: List<'a, InteractionClassHandle>,
                universally: bool,
            } -> ();
            /// Unsubscribe Object Class Directed Interactions (HLA 4). `None` means all.
            Declaration UnsubscribeObjectClassDirectedInteractions unsubscribe_object_class_directed_interactions {
                class: ObjectClassHandle,
                interactions: Option<Vec<InteractionClassHandle>>,
            } -> ();
            /// Reserve Object Instance Name (6.2).
            Object ReserveObjectInstanceName reserve_object_instance_name { name: Text<'a> } -> ();
            /// Release Object Instance Name (6.4).
            Object ReleaseObjectInstanceName release_object_instance_name { name: Text<'a> } -> ();
            /// Reserve Multiple Object Instance Names (6.5).
            Object ReserveMultipleObjectInstanceNames reserve_multiple_object_instance_names {
                names: List<'a, String>,
            } -> ();
            /// Release Multiple Object Instance Names (6.7).
            Object ReleaseMultipleObjectInstanceNames release_multiple_object_instance_names {
                names: List<'a, String>,
            } -> ();
            /// Register Object Instance (6.8).
            Object RegisterObjectInstance register_object_instance {
                class: ObjectClassHandle,
                name: Option<String>,
            } -> ObjectInstanceHandle;
            /// Update Attribute Values (6.10). Returns a handle if anything was sent in timestamp order.
            Object UpdateAttributeValues update_attribute_values {
                object: ObjectInstanceHandle,
                values: Values<'a, AttributeHandle>,
                tag: Tag<'a>,
                time: Option<Time>,
            } -> Option<MessageRetractionHandle>;
            /// Send Interaction (6.12).
            Object SendInteraction send_interaction {
                class: InteractionClassHandle,
                values: Values<'a, ParameterHandle>,
                tag: Tag<'a>,
                time: Option<Time>,
            } -> Option<MessageRetractionHandle>;
            /// Send Directed Interaction (HLA 4).
            Object SendDirectedInteraction send_directed_interaction {
                class: InteractionClassHandle,
                object: ObjectInstanceHandle,
                values: Values<'a, ParameterHandle>,
                tag: Tag<'a>,
                time: Option<Time>,
            } -> Option<MessageRetractionHandle>;
            /// Delete Object Instance (6.14).
            Object DeleteObjectInstance delete_object_instance {
                object: ObjectInstanceHandle,
                tag: Tag<'a>,
                time: Option<Time>,
            } -> Option<MessageRetractionHandle>;
            /// Local Delete Object Instance (6.16).
            Object LocalDeleteObjectInstance local_delete_object_instance {
                object: ObjectInstanceHandle,
            } -> ();
            /// Request Instance Attribute Value Update (6.19).
            Object RequestInstanceAttributeValueUpdate request_instance_attribute_value_update {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Request Class Attribute Value Update (6.19).
            Object RequestClassAttributeValueUpdate request_class_attribute_value_update {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Request Attribute Transportation Type Change (6.23).
            Object RequestAttributeTransportationTypeChange request_attribute_transportation_type_change {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                transportation: TransportationTypeHandle,
            } -> ();
            /// Change Default Attribute Transportation Type (HLA 4).
            Object ChangeDefaultAttributeTransportationType change_default_attribute_transportation_type {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
                transportation: TransportationTypeHandle,
            } -> ();
            /// Query Attribute Transportation Type (6.25).
            Object QueryAttributeTransportationType query_attribute_transportation_type {
                object: ObjectInstanceHandle,
                attribute: AttributeHandle,
            } -> ();
            /// Request Interaction Transportation Type Change (6.27).
            Object RequestInteractionTransportationTypeChange request_interaction_transportation_type_change {
                class: InteractionClassHandle,
                transportation: TransportationTypeHandle,
            } -> ();
            /// Query Interaction Transportation Type (6.29).
            Object QueryInteractionTransportationType query_interaction_transportation_type {
                federate: FederateHandle,
                class: InteractionClassHandle,
            } -> ();
            /// Unconditional Attribute Ownership Divestiture (7.2).
            Ownership UnconditionalAttributeOwnershipDivestiture unconditional_attribute_ownership_divestiture {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Negotiated Attribute Ownership Divestiture (7.3).
            Ownership NegotiatedAttributeOwnershipDivestiture negotiated_attribute_ownership_divestiture {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Confirm Divestiture (7.6).
            Ownership ConfirmDivestiture confirm_divestiture {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Attribute Ownership Acquisition (7.8).
            Ownership AttributeOwnershipAcquisition attribute_ownership_acquisition {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Attribute Ownership Acquisition If Available (7.9).
            Ownership AttributeOwnershipAcquisitionIfAvailable attribute_ownership_acquisition_if_available {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Attribute Ownership Release Denied (7.12).
            Ownership AttributeOwnershipReleaseDenied attribute_ownership_release_denied {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> ();
            /// Attribute Ownership Divestiture If Wanted (7.13). Returns the attributes that were divested.
            Ownership AttributeOwnershipDivestitureIfWanted attribute_ownership_divestiture_if_wanted {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            } -> Vec<AttributeHandle>;
            /// Cancel Negotiated Attribute Ownership Divestiture (7.14).
            Ownership CancelNegotiatedAttributeOwnershipDivestiture cancel_negotiated_attribute_ownership_divestiture {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
            } -> ();
            /// Cancel Attribute Ownership Acquisition (7.15).
            Ownership CancelAttributeOwnershipAcquisition cancel_attribute_ownership_acquisition {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
            } -> ();
            /// Query Attribute Ownership (7.17).
            Ownership QueryAttributeOwnership query_attribute_ownership {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
            } -> ();
            /// Is Attribute Owned By Federate (7.19).
            Ownership IsAttributeOwnedByFederate is_attribute_owned_by_federate {
                object: ObjectInstanceHandle,
                attribute: AttributeHandle,
            } -> bool;
            /// Enable Time Regulation (8.2).
            Time EnableTimeRegulation enable_time_regulation { lookahead: Interval } -> ();
            /// Disable Time Regulation (8.4).
            Time DisableTimeRegulation disable_time_regulation {} -> ();
            /// Enable Time Constrained (8.5).
            Time EnableTimeConstrained enable_time_constrained {} -> ();
            /// Disable Time Constrained (8.7).
            Time DisableTimeConstrained disable_time_constrained {} -> ();
            /// Time Advance Request (8.8).
            Time TimeAdvanceRequest time_advance_request { time: Time } -> ();
            /// Time Advance Request Available (8.9).
            Time TimeAdvanceRequestAvailable time_advance_request_available { time: Time } -> ();
            /// Next Message Request (8.10).
            Time NextMessageRequest next_message_request { time: Time } -> ();
            /// Next Message Request Available (8.11).
            Time NextMessageRequestAvailable next_message_request_available { time: Time } -> ();
            /// Flush Queue Request (8.12).
            Time FlushQueueRequest flush_queue_request { time: Time } -> ();
            /// Enable Asynchronous Delivery (8.14).
            Time EnableAsynchronousDelivery enable_asynchronous_delivery {} -> ();
            /// Disable Asynchronous Delivery (8.15).
            Time DisableAsynchronousDelivery disable_asynchronous_delivery {} -> ();
            /// Query GALT (8.16).
            Time QueryGalt query_galt {} -> Option<Time>;
            /// Query Logical Time (8.17).
            Time QueryLogicalTime query_logical_time {} -> Time;
            /// Query LITS (8.18).
            Time QueryLits query_lits {} -> Option<Time>;
            /// Modify Lookahead (8.19).
            Time ModifyLookahead modify_lookahead { lookahead: Interval } -> ();
            /// Query Lookahead (8.20).
            Time QueryLookahead query_lookahead {} -> Interval;
            /// Retract (8.21).
            Time Retract retract { retraction: MessageRetractionHandle } -> ();
            /// Change Attribute Order Type (8.23).
            Time ChangeAttributeOrderType change_attribute_order_type {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                order: OrderType,
            } -> ();
            /// Change Default Attribute Order Type (HLA 4).
            Time ChangeDefaultAttributeOrderType change_default_attribute_order_type {
                class: ObjectClassHandle,
                attributes: List<'a, AttributeHandle>,
                order: OrderType,
            } -> ();
            /// Change Interaction Order Type (8.24).
            Time ChangeInteractionOrderType change_interaction_order_type {
                class: InteractionClassHandle,
                order: OrderType,
            } -> ();
            /// Create Region (9.2).
            DataDistribution CreateRegion create_region {
                dimensions: List<'a, DimensionHandle>,
            } -> RegionHandle;
            /// Commit Region Modifications (9.3).
            DataDistribution CommitRegionModifications commit_region_modifications {
                regions: List<'a, RegionHandle>,
            } -> ();
            /// Delete Region (9.4).
            DataDistribution DeleteRegion delete_region { region: RegionHandle } -> ();
            /// Register Object Instance With Regions (9.5).
            DataDistribution RegisterObjectInstanceWithRegions register_object_instance_with_regions {
                class: ObjectClassHandle,
                pairs: List<'a, AttributeRegions>,
                name: Option<String>,
            } -> ObjectInstanceHandle;
            /// Associate Regions For Updates (9.6).
            DataDistribution AssociateRegionsForUpdates associate_regions_for_updates {
                object: ObjectInstanceHandle,
                pairs: List<'a, AttributeRegions>,
            } -> ();
            /// Unassociate Regions For Updates (9.7).
            DataDistribution UnassociateRegionsForUpdates unassociate_regions_for_updates {
                object: ObjectInstanceHandle,
                pairs: List<'a, AttributeRegions>,
            } -> ();
            /// Subscribe Object Class Attributes With Regions (9.8).
            DataDistribution SubscribeObjectClassAttributesWithRegions subscribe_object_class_attributes_with_regions {
                class: ObjectClassHandle,
                pairs: List<'a, AttributeRegions>,
                active: bool,
                update_rate: Text<'a>,
            } -> ();
            /// Unsubscribe Object Class Attributes With Regions (9.9).
            DataDistribution UnsubscribeObjectClassAttributesWithRegions unsubscribe_object_class_attributes_with_regions {
                class: ObjectClassHandle,
                pairs: List<'a, AttributeRegions>,
            } -> ();
            /// Subscribe Interaction Class With Regions (9.10).
            DataDistribution SubscribeInteractionClassWithRegions subscribe_interaction_class_with_regions {
                class: InteractionClassHandle,
                regions: List<'a, RegionHandle>,
                active: bool,
            } -> ();
            /// Unsubscribe Interaction Class With Regions (9.11).
            DataDistribution UnsubscribeInteractionClassWithRegions unsubscribe_interaction_class_with_regions {
                class: InteractionClassHandle,
                regions: List<'a, RegionHandle>,
            } -> ();
            /// Send Interaction With Regions (9.12).
            DataDistribution SendInteractionWithRegions send_interaction_with_regions {
                class: InteractionClassHandle,
                values: Values<'a, ParameterHandle>,
                regions: List<'a, RegionHandle>,
                tag: Tag<'a>,
                time: Option<Time>,
            } -> Option<MessageRetractionHandle>;
            /// Request Attribute Value Update With Regions (9.13).
            DataDistribution RequestAttributeValueUpdateWithRegions request_attribute_value_update_with_regions {
                class: ObjectClassHandle,
                pairs: List<'a, AttributeRegions>,
                tag: Tag<'a>,
            } -> ();
            /// Get Automatic Resign Directive (10.2).
            Support GetAutomaticResignDirective get_automatic_resign_directive {} -> ResignAction;
            /// Set Automatic Resign Directive (10.3).
            Support SetAutomaticResignDirective set_automatic_resign_directive { action: ResignAction } -> ();
            /// Get Federate Handle (10.4).
            Support GetFederateHandle get_federate_handle { name: Text<'a> } -> FederateHandle;
            /// Get Federate Name (10.5).
            Support GetFederateName get_federate_name { federate: FederateHandle } -> String;
            /// Get Object Class Handle (10.6).
            Support GetObjectClassHandle get_object_class_handle { name: Text<'a> } -> ObjectClassHandle;
            /// Get Object Class Name (10.7).
            Support GetObjectClassName get_object_class_name { class: ObjectClassHandle } -> String;
            /// Get Known Object Class Handle (10.8).
            Support GetKnownObjectClassHandle get_known_object_class_handle {
                object: ObjectInstanceHandle,
            } -> ObjectClassHandle;
            /// Get Object Instance Handle (10.9).
            Support GetObjectInstanceHandle get_object_instance_handle {
                name: Text<'a>,
            } -> ObjectInstanceHandle;
            /// Get Object Instance Name (10.10).
            Support GetObjectInstanceName get_object_instance_name { object: ObjectInstanceHandle } -> String;
            /// Get Attribute Handle (10.11).
            Support GetAttributeHandle get_attribute_handle {
                class: ObjectClassHandle,
                name: Text<'a>,
            } -> AttributeHandle;
            /// Get Attribute Name (10.12).
            Support GetAttributeName get_attribute_name {
                class: ObjectClassHandle,
                attribute: AttributeHandle,
            } -> String;
            /// Get Update Rate Value (10.13).
            Support GetUpdateRateValue get_update_rate_value { name: Text<'a> } -> f64;
            /// Get Update Rate Value For Attribute (10.14).
            Support GetUpdateRateValueForAttribute get_update_rate_value_for_attribute {
                object: ObjectInstanceHandle,
                attribute: AttributeHandle,
            } -> f64;
            /// Get Interaction Class Handle (10.15).
            Support GetInteractionClassHandle get_interaction_class_handle {
                name: Text<'a>,
            } -> InteractionClassHandle;
            /// Get Interaction Class Name (10.16).
            Support GetInteractionClassName get_interaction_class_name {
                class: InteractionClassHandle,
            } -> String;
            /// Get Parameter Handle (10.17).
            Support GetParameterHandle get_parameter_handle {
                class: InteractionClassHandle,
                name: Text<'a>,
            } -> ParameterHandle;
            /// Get Parameter Name (10.18).
            Support GetParameterName get_parameter_name {
                class: InteractionClassHandle,
                parameter: ParameterHandle,
            } -> String;
            /// Get Order Type (10.19).
            Support GetOrderType get_order_type { name: Text<'a> } -> OrderType;
            /// Get Order Name (10.20).
            Support GetOrderName get_order_name { order: OrderType } -> String;
            /// Get Transportation Type Handle (10.21).
            Support GetTransportationTypeHandle get_transportation_type_handle {
                name: Text<'a>,
            } -> TransportationTypeHandle;
            /// Get Transportation Type Name (10.22).
            Support GetTransportationTypeName get_transportation_type_name {
                transportation: TransportationTypeHandle,
            } -> String;
            /// Get Available Dimensions For Class Attribute (10.23).
            Support GetAvailableDimensionsForClassAttribute get_available_dimensions_for_class_attribute {
                class: ObjectClassHandle,
                attribute: AttributeHandle,
            } -> Vec<DimensionHandle>;
            /// Get Available Dimensions For Object Class (HLA 4).
            Support GetAvailableDimensionsForObjectClass get_available_dimensions_for_object_class {
                class: ObjectClassHandle,
            } -> Vec<DimensionHandle>;
            /// Get Available Dimensions For Interaction Class (10.24).
            Support GetAvailableDimensionsForInteractionClass get_available_dimensions_for_interaction_class {
                class: InteractionClassHandle,
            } -> Vec<DimensionHandle>;
            /// Get Dimension Handle (10.25).
            Support GetDimensionHandle get_dimension_handle { name: Text<'a> } -> DimensionHandle;
            /// Get Dimension Name (10.26).
            Support GetDimensionName get_dimension_name { dimension: DimensionHandle } -> String;
            /// Get Dimension Upper Bound (10.27).
            Support GetDimensionUpperBound get_dimension_upper_bound { dimension: DimensionHandle } -> u64;
            /// Get Dimension Handle Set (10.28).
            Support GetDimensionHandleSet get_dimension_handle_set {
                region: RegionHandle,
            } -> Vec<DimensionHandle>;
            /// Get Range Bounds (10.29).
            Support GetRangeBounds get_range_bounds {
                region: RegionHandle,
                dimension: DimensionHandle,
            } -> RangeBounds;
            /// Set Range Bounds (10.30).
            Support SetRangeBounds set_range_bounds {
                region: RegionHandle,
                dimension: DimensionHandle,
                bounds: RangeBounds,
            } -> ();
            /// Normalize Federate Handle (10.31).
            Support NormalizeFederateHandle normalize_federate_handle { federate: FederateHandle } -> u64;
            /// Normalize Service Group (10.32).
            Support NormalizeServiceGroup normalize_service_group { group: ServiceGroup } -> u64;
            /// Normalize Object Class Handle (HLA 4).
            Support NormalizeObjectClassHandle normalize_object_class_handle {
                class: ObjectClassHandle,
            } -> u64;
            /// Normalize Interaction Class Handle (HLA 4).
            Support NormalizeInteractionClassHandle normalize_interaction_class_handle {
                class: InteractionClassHandle,
            } -> u64;
            /// Normalize Object Instance Handle (HLA 4).
            Support NormalizeObjectInstanceHandle normalize_object_instance_handle {
                object: ObjectInstanceHandle,
            } -> u64;
            /// Get Switch (HLA 4).
            Support GetSwitch get_switch { switch: Switch } -> bool;
            /// Set Switch (10.33). In 2000 and 2010, setting an advisory switch to the value that it has is an
            /// error.
            Support SetSwitch set_switch { switch: Switch, enabled: bool } -> ();
            /// Get Time Implementation Name (12.4). The name from which an API makes the result of
            /// `getTimeFactory`.
            Support GetTimeImplementationName get_time_implementation_name {} -> String;

            /// Enable Time Regulation At (HLA 1.3). Regulation begins at `time`, or as soon after it as it can.
            Time EnableTimeRegulationAt enable_time_regulation_at { time: Time, lookahead: Interval } -> ();
            /// Create Space Region (HLA 1.3). Each extent begins as the whole space. The handle fits 31 bits,
            /// serves as the region's token, and works with the services of data distribution management.
            DataDistribution CreateSpaceRegion create_space_region {
                space: SpaceHandle,
                extents: u64,
            } -> RegionHandle;
            /// Modify Region (HLA 1.3). The ranges go extent by extent, in the order of Get Dimension Handle
            /// Set. Equal bounds are a point.
            DataDistribution ModifyRegion modify_region {
                region: RegionHandle,
                ranges: List<'a, RangeBounds>,
            } -> ();
            /// Get Region Ranges (HLA 1.3), as Modify Region took them.
            DataDistribution GetRegionRanges get_region_ranges { region: RegionHandle } -> Vec<RangeBounds>;
            /// Get Routing Space Handle (HLA 1.3).
            Support GetRoutingSpaceHandle get_routing_space_handle { name: Text<'a> } -> SpaceHandle;
            /// Get Routing Space Name (HLA 1.3).
            Support GetRoutingSpaceName get_routing_space_name { space: SpaceHandle } -> String;
            /// Get Space Dimension Handle (HLA 1.3).
            Support GetSpaceDimensionHandle get_space_dimension_handle {
                space: SpaceHandle,
                name: Text<'a>,
            } -> DimensionHandle;
            /// Get Space Dimension Name (HLA 1.3).
            Support GetSpaceDimensionName get_space_dimension_name {
                space: SpaceHandle,
                dimension: DimensionHandle,
            } -> String;
            /// Get Attribute Routing Space Handle (HLA 1.3). It is zero if the attribute has no space.
            Support GetAttributeRoutingSpaceHandle get_attribute_routing_space_handle {
                class: ObjectClassHandle,
                attribute: AttributeHandle,
            } -> SpaceHandle;
            /// Get Interaction Routing Space Handle (HLA 1.3). It is zero if the class has no space.
            Support GetInteractionRoutingSpaceHandle get_interaction_routing_space_handle {
                class: InteractionClassHandle,
            } -> SpaceHandle;
        }
    };
}

macro_rules! define_call {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        /// One invocation of a service. Connecting and evoking are the ambassador's own business.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
        pub enum Call<'a> {
            $($(#[$doc])* $variant { $($field: $type),* },)*
        }

        impl Call<'_> {
            pub fn group(&self) -> ServiceGroup {
                match self {
                    $(Self::$variant { .. } => ServiceGroup::$group,)*
                }
            }
        }

        impl IntoOwned for Call<'_> {
            type Owned = Call<'static>;

            fn into_owned(self) -> Call<'static> {
                match self {
                    $(Self::$variant { $($field),* } => Call::$variant { $($field: IntoOwned::into_owned($field)),* },)*
                }
            }
        }
    };
}
for_each_call!(define_call);

impl Call<'_> {
    /// The variant's name.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// Whether only HLA 1.3 has the service of this name. Those come last in the table.
    pub fn is_only_in_hla13(name: &str) -> bool {
        let names = <Self as strum::VariantNames>::VARIANTS.iter();
        names.skip_while(|&&other| other != "EnableTimeRegulationAt").any(|&other| other == name)
    }
}
