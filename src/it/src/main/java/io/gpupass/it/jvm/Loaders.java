package io.gpupass.it.jvm;

import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs the portable host once for each argument, a class path, all in step and each in a loader as a mod's is. */
public final class Loaders {
    private Loaders() {}

    /** Passes on the JDK's classes and nothing else, not even what an agent adds to the boot class path. */
    private static final class Isolating extends URLClassLoader {
        Isolating(List<URL> path) {
            super(path.toArray(URL[]::new), getPlatformClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.matches("(java|javax|jdk|sun)\\..*")) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : findClass(name);
            }
        }
    }

    public static void main(String[] args)
            throws IOException, ReflectiveOperationException, InterruptedException, ExecutionException {
        List<WeakReference<ClassLoader>> loaders = runAll(args);
        if (Boolean.getBoolean("unload")) {
            Jmx.await(Jmx.BEAN, () -> {
                System.gc();
                return loaders.stream().allMatch(loader -> loader.refersTo(null));
            });
            Facts.print(
                    "unloaded",
                    loaders.stream().filter(loader -> loader.refersTo(null)).count());
            Jmx.snapshot("unloaded");
        }
    }

    private static List<WeakReference<ClassLoader>> runAll(String[] args)
            throws IOException, ReflectiveOperationException, InterruptedException, ExecutionException {
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        CyclicBarrier step = new CyclicBarrier(args.length);
        CyclicBarrier end = new CyclicBarrier(args.length, () -> {
            Jmx.await(Jmx.BEAN, () -> true);
            // Only its class loader keeps a hook, and the hook must still see the device end.
            System.gc();
        });
        Runnable allDone = () -> await(end);
        List<FutureTask<Object>> runs = new ArrayList<>();
        for (String classPath : args) {
            List<URL> path = new ArrayList<>();
            for (String entry : classPath.split(File.pathSeparator, -1)) {
                path.add(Path.of(entry).toUri().toURL());
            }
            ClassLoader loader = new Isolating(path);
            loaders.add(new WeakReference<>(loader));
            Method run = loader.loadClass(System.getProperty("host", "io.gpupass.it.jvm.portable.Portable"))
                    .getMethod("run", Runnable.class, Runnable.class);
            CountDownLatch started = new CountDownLatch(1);
            Runnable frameDone = () -> {
                started.countDown();
                await(step);
            };
            FutureTask<Object> task = new FutureTask<>(() -> {
                try {
                    return run.invoke(null, frameDone, allDone);
                } finally {
                    started.countDown();
                }
            });
            Thread thread = new Thread(task);
            thread.setContextClassLoader(loader);
            thread.setDaemon(true);
            thread.start();
            runs.add(task);
            // Two LWJGLs that load their libraries at once can deadlock, also without an agent.
            started.await();
        }
        for (FutureTask<Object> run : runs) {
            run.get();
        }
        return loaders;
    }

    private static void await(CyclicBarrier barrier) {
        try {
            barrier.await();
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new IllegalStateException(e);
        }
    }
}
