package onnx

import (
	"os"
	"unsafe"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Model is a network with one input and one output, both of float32. It is safe
// for concurrent use.
type Model struct {
	runtime       *Runtime
	session       handle
	input, output *byte // Their names, as C strings.
}

// Tensor is an array with several dimensions. Its Data is the runtime's memory,
// which lasts only as long as the call that it is passed to.
type Tensor struct {
	Shape []int64
	Data  []float32
}

// Open loads the model in a file. One run of it uses at most so many threads.
func (r *Runtime) Open(path string, threads int) (*Model, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var options handle
	if err := r.check(r.createOptions(&options)); err != nil {
		return nil, err
	}
	defer r.releaseOptions(options)

	m := &Model{runtime: r}
	err = r.check(
		r.setThreads(options, int32(threads)),
		// An idle thread must cost nothing.
		r.setOption(options, "session.intra_op.allow_spinning", "0"),
		// Arithmetic on the tiniest numbers is slow, and they change no result.
		r.setOption(options, "session.set_denormal_as_zero", "1"),
		// A pattern plans memory for one shape, and every line has another.
		r.disableMemPattern(options),
		r.createSession(r.env, unsafe.SliceData(file), uintptr(len(file)), options, &m.session),
	)
	if err != nil {
		return nil, say.Errorf("cannot load %s: %w: get the file again", path, err)
	}
	err = r.check(r.inputName(m.session, 0, r.allocator, &m.input), r.outputName(m.session, 0, r.allocator, &m.output))
	return m, err
}

// Metadata returns what the model's file says under key, or "".
func (m *Model) Metadata(key string) (string, error) {
	r := m.runtime
	var metadata handle
	if err := r.check(r.metadata(m.session, &metadata)); err != nil {
		return "", err
	}
	defer r.releaseMetadata(metadata)
	var value *byte
	if err := r.check(r.lookUpMetadata(metadata, r.allocator, key, &value)); err != nil || value == nil {
		return "", err
	}
	text := goString(value)
	return text, r.check(r.free(r.allocator, value))
}

// Run has fill write an input of the given shape, runs the model, and hands the
// output to use.
func (m *Model) Run(shape []int64, fill func(Tensor), use func(Tensor) error) error {
	const float32Kind = 1
	r := m.runtime
	var in, out handle
	if err := r.check(r.createTensor(r.allocator, &shape[0], uintptr(len(shape)), float32Kind, &in)); err != nil {
		return err
	}
	defer r.releaseTensor(in)
	input, err := r.view(in)
	if err != nil {
		return err
	}
	fill(input)

	if err := r.check(r.run(m.session, 0, &m.input, &in, 1, &m.output, 1, &out)); err != nil {
		return err
	}
	defer r.releaseTensor(out)
	output, err := r.view(out)
	if err != nil {
		return err
	}
	return use(output)
}

// view returns the shape and the data of one of the runtime's tensors.
func (r *Runtime) view(tensor handle) (Tensor, error) {
	var shape handle
	if err := r.check(r.tensorShape(tensor, &shape)); err != nil {
		return Tensor{}, err
	}
	defer r.releaseShape(shape)
	var rank uintptr
	if err := r.check(r.rank(shape, &rank)); err != nil {
		return Tensor{}, err
	}
	sizes := make([]int64, rank)
	var data *float32
	if err := r.check(r.dimensions(shape, unsafe.SliceData(sizes), rank), r.tensorData(tensor, &data)); err != nil {
		return Tensor{}, err
	}
	count := int64(1)
	for _, size := range sizes {
		count *= size
	}
	return Tensor{Shape: sizes, Data: unsafe.Slice(data, count)}, nil
}
