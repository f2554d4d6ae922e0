package adbd

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
)

const (
	protocolVersion = 0x01000001
	maxPayload      = 256 << 10
	authToken       = 1
	authPublicKey   = 3
)

// packet is one message between an adb server and a phone.
type packet struct {
	command  string
	from, to uint32 // The streams' ids, in all but CNXN and AUTH.
	payload  []byte
}

type packetHeader struct {
	Command                      [4]byte
	From, To, Length, Sum, Magic uint32
}

func readPacket(r io.Reader) (packet, error) {
	var h packetHeader
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return packet{}, err
	}
	if h.Length > maxPayload {
		return packet{}, errors.New("the payload is too long")
	}
	p := packet{command: string(h.Command[:]), from: h.From, to: h.To, payload: make([]byte, h.Length)}
	_, err := io.ReadFull(r, p.payload)
	return p, err
}

// daemon is one connection from an adb server.
type daemon struct {
	device  *Device
	conn    net.Conn
	streams sync.Map // By our id.
	lastID  uint32
	wg      sync.WaitGroup
}

// Listen has the phone wait for a real adb server, as with "adb tcpip".
func (d *Device) Listen() *Listener {
	return listen(func(ctx context.Context, conn net.Conn) {
		ctx, detach := d.attach(ctx)
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		link := &daemon{device: d, conn: conn}
		for p, err := readPacket(conn); err == nil; p, err = readPacket(conn) {
			link.handle(ctx, p)
		}
		detach()
		link.wg.Wait()
	})
}

// send writes a packet in one piece, so that streams need no lock. If that
// fails, so does the next read.
func (d *daemon) send(p packet) {
	h := packetHeader{Command: [4]byte([]byte(p.command)), From: p.from, To: p.to, Length: uint32(len(p.payload))}
	h.Magic = ^binary.LittleEndian.Uint32(h.Command[:])
	for _, b := range p.payload {
		h.Sum += uint32(b)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, h) // It has a fixed size.
	_, _ = d.conn.Write(append(data, p.payload...))
}

func (d *daemon) handle(ctx context.Context, p packet) {
	value, _ := d.streams.Load(p.to)
	s, open := value.(*stream)
	switch {
	case d.device.Unauthorized:
		if p.command == "CNXN" || (p.command == "AUTH" && p.from != authPublicKey) {
			d.send(packet{command: "AUTH", from: authToken, payload: make([]byte, 20)})
		}
	case p.command == "CNXN":
		banner := "device::ro.product.name=sim;ro.product.model=" + d.device.Model +
			";ro.product.device=sim;features=" + features
		d.send(packet{command: "CNXN", from: protocolVersion, to: maxPayload, payload: []byte(banner)})
	case p.command == "OPEN":
		d.open(ctx, p)
	case !open:
	case p.command == "CLSE":
		s.cancel()
	case p.command == "WRTE":
		offer(s.incoming, p.payload)
	case p.command == "OKAY":
		offer(s.taken, nil)
	}
}

// offer never blocks: a peer that keeps the protocol has one packet in flight.
func offer(to chan<- []byte, data []byte) {
	select {
	case to <- data:
	default:
	}
}

func (d *daemon) open(ctx context.Context, p packet) {
	serve := d.device.service(strings.TrimSuffix(string(p.payload), "\x00"))
	if serve == nil {
		d.send(packet{command: "CLSE", to: p.from})
		return
	}
	d.lastID++
	s := &stream{daemon: d, id: d.lastID, peer: p.from, incoming: make(chan []byte, 1), taken: make(chan []byte, 1)}
	ctx, s.cancel = context.WithCancel(ctx)
	s.done = ctx.Done()
	d.streams.Store(s.id, s)
	s.tell("OKAY", nil)
	d.wg.Go(func() {
		serve(ctx, s)
		s.cancel()
		d.streams.Delete(s.id)
		s.tell("CLSE", nil)
	})
}

// stream is one of the streams that share a connection.
type stream struct {
	daemon          *daemon
	id, peer        uint32
	incoming, taken chan []byte
	unread          []byte
	done            <-chan struct{}
	cancel          context.CancelFunc
}

func (s *stream) tell(command string, payload []byte) {
	s.daemon.send(packet{command: command, from: s.id, to: s.peer, payload: payload})
}

func (s *stream) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		select {
		case s.unread = <-s.incoming:
			s.tell("OKAY", nil)
		case <-s.done:
			return 0, io.EOF
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) Write(p []byte) (n int, err error) {
	for data := range slices.Chunk(p, maxPayload) {
		s.tell("WRTE", data)
		select {
		case <-s.taken:
			n += len(data)
		case <-s.done:
			return n, io.ErrClosedPipe
		}
	}
	return n, nil
}
