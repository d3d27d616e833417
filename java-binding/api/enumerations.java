// The enumerations. Their ordinals are the core's numbers.
// #editions 2010 2025

package hla.$edition$;

import hla.$edition$.exceptions.CouldNotDecode;

public enum CallbackModel { HLA_IMMEDIATE, HLA_EVOKED }

public enum OrderType {
  RECEIVE,
  TIMESTAMP;

  public int encodedLength() {
    return 1;
  }

  public void encode(byte[] buffer, int offset) {
    buffer[offset] = (byte) (ordinal() + 1);
  }

  public static OrderType decode(byte[] buffer, int offset) throws CouldNotDecode {
    int number = buffer == null || offset < 0 || offset >= buffer.length ? 0 : buffer[offset];
    if (number != 1 && number != 2) {
      throw new CouldNotDecode("an encoded order type is one byte, 1 or 2");
    }
    return values()[number - 1];
  }
}

public enum ResignAction {
  UNCONDITIONALLY_DIVEST_ATTRIBUTES,
  DELETE_OBJECTS,
  CANCEL_PENDING_OWNERSHIP_ACQUISITIONS,
  DELETE_OBJECTS_THEN_DIVEST,
  CANCEL_THEN_DELETE_THEN_DIVEST,
  NO_ACTION
}

public enum RestoreFailureReason {
  RTI_UNABLE_TO_RESTORE,
  FEDERATE_REPORTED_FAILURE_DURING_RESTORE,
  FEDERATE_RESIGNED_DURING_RESTORE,
  RTI_DETECTED_FAILURE_DURING_RESTORE,
  RESTORE_ABORTED
}

public enum RestoreStatus {
  NO_RESTORE_IN_PROGRESS,
  FEDERATE_RESTORE_REQUEST_PENDING,
  FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN,
  FEDERATE_PREPARED_TO_RESTORE,
  FEDERATE_RESTORING,
  FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE
}

public enum SaveFailureReason {
  RTI_UNABLE_TO_SAVE,
  FEDERATE_REPORTED_FAILURE_DURING_SAVE,
  FEDERATE_RESIGNED_DURING_SAVE,
  RTI_DETECTED_FAILURE_DURING_SAVE,
  SAVE_TIME_CANNOT_BE_HONORED,
  SAVE_ABORTED
}

public enum SaveStatus {
  NO_SAVE_IN_PROGRESS,
  FEDERATE_INSTRUCTED_TO_SAVE,
  FEDERATE_SAVING,
  FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE
}

public enum ServiceGroup {
  FEDERATION_MANAGEMENT,
  DECLARATION_MANAGEMENT,
  OBJECT_MANAGEMENT,
  OWNERSHIP_MANAGEMENT,
  TIME_MANAGEMENT,
  DATA_DISTRIBUTION_MANAGEMENT,
  SUPPORT_SERVICES
}

public enum SynchronizationPointFailureReason {
  SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE,
  SYNCHRONIZATION_SET_MEMBER_NOT_JOINED
}

// #if 2025
public enum AdditionalSettingsResultCode { SETTINGS_IGNORED, SETTINGS_FAILED_TO_PARSE, SETTINGS_APPLIED }
// #end
