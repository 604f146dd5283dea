// class-path: guava.jar jctools-core.jar caffeine.jar netty-common.jar netty-buffer.jar
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.eventbus.*;
import com.google.common.util.concurrent.SettableFuture;
import io.netty.buffer.*;
import org.jctools.queues.MpscArrayQueue;

public class Libraries {
    @Subscribe
    public void on(String event) {
        System.out.println(event);
    }

    public static void main(String[] args) throws Exception {
        EventBus bus = new EventBus();
        bus.register(new Libraries());
        bus.post("found by its annotation");

        MpscArrayQueue<Integer> queue = new MpscArrayQueue<>(4);
        SettableFuture<Boolean> offered = SettableFuture.create();
        new Thread(() -> offered.set(queue.offer(7))).start();
        System.out.println(offered.get() + " " + queue.poll());
        System.out.println(Caffeine.newBuilder().maximumSize(2).<String, Integer>build().get("four", String::length));

        // Netty looks for slf4j, which is not there.
        ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer().writeLong(1L << 33);
        System.out.println(buffer.readInt() + " " + buffer.release());
    }
}
