// How a federate finds an RTI in the link-compatible APIs of HLA 1.3 and IEEE 1516-2000.
// #editions 1998 2000

package hla.$edition$.jlc;

import hla.$edition$.*;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import partita.$edition$.PartitaRtiFactory;

/** Ignores every callback. A federate overrides those that it wants. */
public class NullFederateAmbassador implements FederateAmbassador {
  // #each callbacks
  @Override
  public $Signature$ {}

  // #end
}

// #if 1998
public interface RTIambassadorEx extends RTIambassador {
  /** Delivers callbacks for between these two numbers of seconds. True if more are ready. */
  boolean tick(double minimumSeconds, double maximumSeconds)
      throws RTIinternalError, ConcurrentAccessAttempted;
}

// #end
/** One RTI's implementation of this API. */
public interface RtiFactory {
  // #if 1998
  RTIambassadorEx createRtiAmbassador() throws RTIinternalError;

  // #each sets-1.3
  $Kind$HandleSet create$Kind$HandleSet();

  // #end
  // #each supplies
  Supplied$Kind$s createSupplied$Kind$s();

  // #end
  long getMinExtent();

  long getMaxExtent();
  // #else
  RTIambassador getRtiAmbassador() throws RTIinternalError;
  // #end

  String RtiName();

  String RtiVersion();
}

/** Finds the RTIs that a file in the user's home lists, and Partita. */
public class RtiFactoryFactory {
  // #if 1998
  private static final String LIST = "RTI-list.properties";
  // #else
  private static final String LIST = "RTI1516-list.properties";
  // #end

  /**
   * The factory of that class, or else Partita, which stands in for the one that the federate was built for.
   */
  public static RtiFactory getRtiFactory(String factoryClassName) throws RTIinternalError {
    try {
      return Class.forName(String.valueOf(factoryClassName))
          .asSubclass(RtiFactory.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException absent) {
      return new PartitaRtiFactory();
    } catch (ReflectiveOperationException | ClassCastException cause) {
      throw new RTIinternalError("cannot make a " + factoryClassName + ": " + cause, cause);
    }
  }

  /** The list's default, or else Partita. */
  public static RtiFactory getRtiFactory() throws RTIinternalError {
    Properties list = list();
    return getRtiFactory(list.getProperty(list.getProperty("Default", "").trim() + ".factory", "").trim());
  }

  /** The name of each factory's class, by the name of its RTI. */
  public static Map<String, String> getAvailableRtis() throws RTIinternalError {
    Properties list = list();
    Map<String, String> factories = new LinkedHashMap<>();
    for (int number = 1; list.containsKey(number + ".name") && list.containsKey(number + ".factory");
         number++) {
      factories.put(list.getProperty(number + ".name"), list.getProperty(number + ".factory"));
    }
    factories.putIfAbsent("Partita", PartitaRtiFactory.class.getName());
    return factories;
  }

  private static Properties list() throws RTIinternalError {
    Properties list = new Properties();
    File file = new File(System.getProperty("user.home"), LIST);
    if (file.exists()) {
      try (InputStream in = new FileInputStream(file)) {
        list.load(in);
      } catch (IOException | IllegalArgumentException cause) {
        throw new RTIinternalError("cannot read " + file + ": " + cause, cause);
      }
    }
    return list;
  }
}
