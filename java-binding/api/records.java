// The small records that services and callbacks pass.
// #editions 2000 2010 2025

package hla.$edition$;

import $Times$.*;
import java.io.Serializable;
import java.util.Objects;
import java.util.Set;

/** Pairs each of some attributes with each of some regions. */
public final class AttributeRegionAssociation implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ AttributeHandleSet ahset;
  public $Fixed$ RegionHandleSet rhset;

  public AttributeRegionAssociation(AttributeHandleSet attributes, RegionHandleSet regions) {
    ahset = attributes;
    rhset = regions;
  }
}

public final class FederateHandleSaveStatusPair implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ FederateHandle handle;
  public $Fixed$ SaveStatus status;

  public FederateHandleSaveStatusPair(FederateHandle handle, SaveStatus status) {
    this.handle = handle;
    this.status = status;
  }
}

// #if 2000
public final class FederateHandleRestoreStatusPair implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public FederateHandle handle;
  public RestoreStatus status;

  public FederateHandleRestoreStatusPair(FederateHandle handle, RestoreStatus status) {
    this.handle = handle;
    this.status = status;
  }
}
// #else
public final class FederateRestoreStatus implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ FederateHandle preRestoreHandle;
  public $Fixed$ FederateHandle postRestoreHandle;
  public $Fixed$ RestoreStatus status;

  public FederateRestoreStatus(FederateHandle preRestore, FederateHandle postRestore, RestoreStatus status) {
    preRestoreHandle = preRestore;
    postRestoreHandle = postRestore;
    this.status = status;
  }
}
// #end

// #each reports
public final class $Kind$Information implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ String $first$;
  public $Fixed$ String $second$;

  public $Kind$Information(String $first$, String $second$) {
    this.$first$ = $first$;
    this.$second$ = $second$;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof $Kind$Information)) {
      return false;
    }
    $Kind$Information that = ($Kind$Information) other;
    return Objects.equals($first$, that.$first$) && Objects.equals($second$, that.$second$);
  }

  @Override
  public int hashCode() {
    return Objects.hash($first$, $second$);
  }
}

public interface $Kind$InformationSet extends Set<$Kind$Information>, Cloneable, Serializable {
  // #if 2025
  $Kind$InformationSet clone();
  // #end
}

// #end
/** The handle is valid only if something was sent in timestamp order. */
public final class MessageRetractionReturn implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ boolean retractionHandleIsValid;
  public $Fixed$ MessageRetractionHandle handle;

  public MessageRetractionReturn(boolean isValid, MessageRetractionHandle handle) {
    retractionHandleIsValid = isValid;
    this.handle = handle;
  }
}

/** A range of one dimension, which includes its lower bound and excludes its upper. */
public final class RangeBounds implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ long lower;
  public $Fixed$ long upper;

  public RangeBounds(long lower, long upper) {
    this.lower = lower;
    this.upper = upper;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RangeBounds && lower == ((RangeBounds) other).lower
        && upper == ((RangeBounds) other).upper;
  }

  @Override
  public int hashCode() {
    return Objects.hash(lower, upper);
  }
}

/** GALT or LITS, which may be undefined. */
@SuppressWarnings("rawtypes")
public final class TimeQueryReturn implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public $Fixed$ boolean timeIsValid;
  public $Fixed$ $Time$ time;

  public TimeQueryReturn(boolean isValid, $Time$ time) {
    timeIsValid = isValid;
    this.time = time;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof TimeQueryReturn)) {
      return false;
    }
    TimeQueryReturn that = (TimeQueryReturn) other;
    return timeIsValid == that.timeIsValid && (!timeIsValid || Objects.equals(time, that.time));
  }

  @Override
  public int hashCode() {
    return timeIsValid ? Objects.hashCode(time) : 0;
  }

  @Override
  public String toString() {
    return timeIsValid ? String.valueOf(time) : "undefined";
  }
}

// #if 2025
/** Where and how to connect. */
public class RtiConfiguration implements Serializable {
  private static final long serialVersionUID = 1;

  private String configurationName = "";
  private String rtiAddress = "";
  private String additionalSettings = "";

  protected RtiConfiguration() {}

  public static RtiConfiguration createConfiguration() {
    return new RtiConfiguration();
  }

  public RtiConfiguration withConfigurationName(String configurationName) {
    this.configurationName = configurationName;
    return this;
  }

  public RtiConfiguration withRtiAddress(String rtiAddress) {
    this.rtiAddress = rtiAddress;
    return this;
  }

  public RtiConfiguration withAdditionalSettings(String additionalSettings) {
    this.additionalSettings = additionalSettings;
    return this;
  }

  public String configurationName() {
    return configurationName;
  }

  public String rtiAddress() {
    return rtiAddress;
  }

  public String additionalSettings() {
    return additionalSettings;
  }
}

/** What the RTI made of an {@link RtiConfiguration}. */
public class ConfigurationResult implements Serializable {
  private static final long serialVersionUID = 1;

  public final boolean configurationUsed;
  public final boolean addressUsed;
  public final AdditionalSettingsResultCode additionalSettingsResultCode;
  public final String message;

  public ConfigurationResult(
      boolean configurationUsed, boolean addressUsed, AdditionalSettingsResultCode code, String message) {
    this.configurationUsed = configurationUsed;
    this.addressUsed = addressUsed;
    additionalSettingsResultCode = code;
    this.message = message;
  }
}
// #end
