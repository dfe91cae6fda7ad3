package dev.sluice.engine.postgres;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/**
 * Sockets that give up on a reply past a size. The driver bounds the rows that it holds, but reads an error message of
 * any length into memory, and a query can make one of a gigabyte.
 */
public final class ReplyLimit extends SocketFactory {
    /** The driver's own bound on rows, which it checks before it makes room for a value. */
    static final int ROW_BYTES = 4 << 20;

    private static final int REPLY_BYTES = ROW_BYTES + (1 << 20);

    static final class Passed extends IOException {
        private static final long serialVersionUID = 1L;

        Passed() {
            super("The reply is too large");
        }
    }

    private static final class LimitedSocket extends Socket {
        private long received;

        @Override
        public InputStream getInputStream() throws IOException {
            return new FilterInputStream(super.getInputStream()) {
                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                    if (received > REPLY_BYTES) {
                        throw new Passed();
                    }
                    int count = in.read(buffer, offset, length);
                    received += count;
                    return count;
                }
            };
        }

        @Override
        public OutputStream getOutputStream() throws IOException {
            return new FilterOutputStream(super.getOutputStream()) {
                @Override
                public void write(byte[] buffer, int offset, int length) throws IOException {
                    received = 0;
                    out.write(buffer, offset, length);
                }
            };
        }
    }

    @Override
    public Socket createSocket() {
        return new LimitedSocket();
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw unconnectedOnly();
    }

    private static UnsupportedOperationException unconnectedOnly() {
        return new UnsupportedOperationException("The driver asks for an unconnected socket");
    }
}
