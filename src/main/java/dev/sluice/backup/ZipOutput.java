package dev.sluice.backup;

import dev.sluice.config.ByteSize;
import dev.sluice.engine.Archive;
import dev.sluice.store.OwnerOnly;
import dev.sluice.tool.ToolFailure;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a part under another name, and gives it its own only once all of it is on the disk. */
final class ZipOutput implements Archive.Output {
    /** Left free, since Sluice's store and the database itself may be on the same disk. */
    private static final long RESERVE_BYTES = 64L << 20;

    private static final int BUFFER_BYTES = 1 << 18;

    private final Path file;
    private final Path partial;
    private final FileChannel channel;
    private final Zip zip;

    private static final class Zip extends ZipOutputStream {
        Zip(OutputStream out) {
            super(out);
            // The default of 512 bytes costs a native call for each.
            buf = new byte[1 << 16];
            setLevel(Deflater.BEST_SPEED);
        }

        void release() {
            def.end();
        }
    }

    ZipOutput(Path file, long largestBytes) throws IOException {
        this.file = file;
        this.partial = file.resolveSibling(file.getFileName() + ".partial");
        this.channel = FileChannel.open(
                OwnerOnly.file(partial), StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        this.zip = new Zip(new BufferedOutputStream(limited(channel, partial, largestBytes), BUFFER_BYTES));
    }

    @Override
    public OutputStream entry(String name) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        return new FilterOutputStream(zip) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void finish() throws IOException {
        zip.finish();
        zip.flush();
        channel.force(true);
        channel.close();
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        Path directory = Objects.requireNonNull(file.getParent());
        syncNames(directory);
        syncNames(Objects.requireNonNull(directory.getParent()));
    }

    @Override
    public void close() throws IOException {
        zip.release();
        channel.close();
        Files.deleteIfExists(partial);
    }

    /** Windows can neither open a directory nor needs to. */
    private static void syncNames(Path directory) throws IOException {
        if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel names = FileChannel.open(directory, StandardOpenOption.READ)) {
                names.force(true);
            }
        }
    }

    private static OutputStream limited(FileChannel channel, Path file, long largestBytes) {
        return new FilterOutputStream(Channels.newOutputStream(channel)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (channel.position() + length > largestBytes) {
                    throw ToolFailure.refused("The backup passed its limit of " + ByteSize.format(largestBytes)
                            + ". An admin can raise backupLimit, or waive the backup when this is proposed again.");
                }
                if (file.toFile().getUsableSpace() < RESERVE_BYTES + length) {
                    throw new IOException("The disk that holds " + file + " is full");
                }
                out.write(bytes, offset, length);
            }
        };
    }
}
