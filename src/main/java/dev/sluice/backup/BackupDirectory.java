package dev.sluice.backup;

import dev.sluice.engine.Archive;
import dev.sluice.store.OwnerOnly;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** One change's directory, with a ZIP file for each part. Only the account that runs Sluice can read it. */
public final class BackupDirectory implements Archive {
    private final Path directory;
    private final long largestBytes;

    /** @param largestBytes the limit on each file */
    public BackupDirectory(Path root, String changeId, long largestBytes) {
        this.directory = root.resolve(changeId);
        this.largestBytes = largestBytes;
    }

    @Override
    public Output create(String part) throws IOException {
        OwnerOnly.directory(directory);
        return new ZipOutput(file(part), largestBytes);
    }

    @Override
    public boolean has(String part) {
        return Files.isRegularFile(file(part));
    }

    @Override
    public Input open(String part) throws IOException {
        return new ZipInput(new ZipFile(file(part).toFile()));
    }

    public Path file(String part) {
        return directory.resolve(part + ".zip");
    }

    /** Zero if there is nothing, or it cannot be read. */
    public long bytes() {
        File[] files = directory.toFile().listFiles();
        return files == null ? 0 : Arrays.stream(files).mapToLong(File::length).sum();
    }

    public void delete() throws IOException {
        if (Files.isDirectory(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                for (Path file : files.toList()) {
                    Files.deleteIfExists(file);
                }
            }
            Files.deleteIfExists(directory);
        }
    }

    private record ZipInput(ZipFile zip) implements Input {
        @Override
        public InputStream entry(String name) throws IOException {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null) {
                throw new ZipException(zip.getName() + " lacks " + name);
            }
            return zip.getInputStream(entry);
        }

        /** A ZipFile does not check what it reads. */
        @Override
        public void verify() throws IOException {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    content.transferTo(OutputStream.nullOutputStream());
                    if (content.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException(zip.getName() + " is damaged in " + entry.getName());
                    }
                }
            }
        }

        @Override
        public void close() throws IOException {
            zip.close();
        }
    }
}
