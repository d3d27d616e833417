// Credentials, and the plug-in that judges them.
// #editions 2025

package hla.$edition$.auth;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ServiceLoader;

/** What a federate shows when it connects. */
public class Credentials implements Serializable {
  private static final long serialVersionUID = 1;

  private final String type;
  private final byte[] data;

  public Credentials(String type, byte[] data) {
    this.type = type;
    this.data = data == null ? new byte[0] : data.clone();
  }

  public String getType() {
    return type;
  }

  public byte[] getData() {
    return data.clone();
  }
}

public class HLAnoCredentials extends Credentials {
  public static final String HLA_NO_CREDENTIALS_TYPE = "HLAnoCredentials";
  private static final long serialVersionUID = 1;

  public HLAnoCredentials() {
    super(HLA_NO_CREDENTIALS_TYPE, null);
  }
}

/** A password, whose data is an {@code HLAunicodeString}. */
public class HLAplainTextPassword extends Credentials {
  public static final String HLA_PLAIN_TEXT_PASSWORD_TYPE = "HLAplainTextPassword";
  private static final long serialVersionUID = 1;

  public HLAplainTextPassword(String password) {
    this(encode(password));
  }

  public HLAplainTextPassword(byte[] data) {
    super(HLA_PLAIN_TEXT_PASSWORD_TYPE, data);
  }

  public String decode() {
    ByteBuffer data = ByteBuffer.wrap(getData());
    if (data.remaining() < 4 || 2L * data.getInt() != data.remaining()) {
      throw new IllegalArgumentException("the password's data is not an HLAunicodeString");
    }
    return data.asCharBuffer().toString();
  }

  private static byte[] encode(String password) {
    ByteBuffer data = ByteBuffer.allocate(4 + 2 * password.length()).putInt(password.length());
    data.asCharBuffer().put(password);
    return data.array();
  }
}

public class AuthorizationResult {
  public enum Code { AUTHORIZED, UNAUTHORIZED, INVALID_CREDENTIALS, AUTHORIZATION_ERROR }

  public final Code code;
  public final String message;

  public AuthorizationResult(Code code, String message) {
    this.code = code;
    this.message = message;
  }

  public AuthorizationResult(Code code) {
    this(code, "");
  }
}

public interface Authorizer {
  AuthorizationResult authorizeRtiOperation(Credentials credentials);

  AuthorizationResult authorizeFederationOperation(Credentials credentials, String federationName);

  AuthorizationResult authorizeFederateOperation(
      Credentials credentials, String federationName, String federateName, String federateType);

  String getName();
}

public interface AuthorizerFactory {
  String HLA_AUTHORIZER_NAME = "HLAauthorizer";

  String getName();

  Authorizer getAuthorizer();
}

/** Finds the authorizers on the class path. */
public class AuthorizerFactoryFactory {
  /** Null if none has that name. */
  public static AuthorizerFactory getAuthorizerFactory(String name) {
    for (AuthorizerFactory factory : ServiceLoader.load(AuthorizerFactory.class)) {
      if (factory.getName().equals(name)) {
        return factory;
      }
    }
    return null;
  }
}
