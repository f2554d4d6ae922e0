// Package onnx runs a model on ONNX Runtime, whose shared library it loads
// without cgo. Start with [Load]. Only phoneagent-ocr links this package, since
// it makes a program depend on the system's C library.
package onnx

import (
	"errors"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/phoneagent/phoneagent/internal/say"
)

// apiVersion is that of ONNX Runtime 1.15. Every later release serves it too.
const apiVersion = 15

// handle points to one of the runtime's own objects.
type handle uintptr

// status is zero for success, and otherwise an error that must be released.
type status uintptr

// Runtime is the loaded library. It stays loaded until the process ends.
type Runtime struct {
	env, allocator handle

	errorMessage     func(status) string
	createEnv        func(logLevel int32, name string, env *handle) status
	disableTelemetry func(env handle) status
	defaultAllocator func(allocator *handle) status
	free             func(allocator handle, memory *byte) status

	createOptions     func(options *handle) status
	disableMemPattern func(options handle) status
	setThreads        func(options handle, threads int32) status
	setOption         func(options handle, key, value string) status

	createSession  func(env handle, model *byte, size uintptr, options handle, session *handle) status
	inputName      func(session handle, index uintptr, allocator handle, name **byte) status
	outputName     func(session handle, index uintptr, allocator handle, name **byte) status
	metadata       func(session handle, metadata *handle) status
	lookUpMetadata func(metadata, allocator handle, key string, value **byte) status
	run            func(session, options handle, inNames **byte, in *handle, ins uintptr,
		outNames **byte, outs uintptr, out *handle) status

	createTensor func(allocator handle, shape *int64, rank uintptr, kind int32, tensor *handle) status
	tensorData   func(tensor handle, data **float32) status
	tensorShape  func(tensor handle, shape *handle) status
	rank         func(shape handle, rank *uintptr) status
	dimensions   func(shape handle, sizes *int64, rank uintptr) status

	releaseStatus                                                func(status)
	releaseTensor, releaseShape, releaseOptions, releaseMetadata func(handle)
}

// apiTable is the start of the struct OrtApi in onnxruntime_c_api.h: a row of
// function pointers, which only ever grows at its end.
type apiTable [131]uintptr

// Load loads the runtime from the shared library at path.
func Load(path string) (*Runtime, error) {
	entry, err := lookUp(path, "OrtGetApiBase")
	if err != nil {
		return nil, say.Errorf("cannot load %s: %w: use ONNX Runtime's build for this computer", path, err)
	}
	var apiBase func() *uintptr // Its first field is the function GetApi.
	purego.RegisterFunc(&apiBase, entry)
	var api func(version uint32) *apiTable
	purego.RegisterFunc(&api, *apiBase())
	table := api(apiVersion)
	if table == nil {
		return nil, say.Errorf("%s is too old: use ONNX Runtime 1.%d or later", path, apiVersion)
	}
	r := bind(table)

	const logOnlyFatal = 4
	if err := r.check(r.createEnv(logOnlyFatal, "phoneagent", &r.env)); err != nil {
		return nil, err
	}
	return r, r.check(r.disableTelemetry(r.env), r.defaultAllocator(&r.allocator))
}

func bind(table *apiTable) *Runtime {
	r := &Runtime{}
	purego.RegisterFunc(&r.errorMessage, table[2])
	purego.RegisterFunc(&r.createEnv, table[3])
	purego.RegisterFunc(&r.disableTelemetry, table[6])
	purego.RegisterFunc(&r.createSession, table[8])
	purego.RegisterFunc(&r.run, table[9])
	purego.RegisterFunc(&r.createOptions, table[10])
	purego.RegisterFunc(&r.disableMemPattern, table[17])
	purego.RegisterFunc(&r.setThreads, table[24])
	purego.RegisterFunc(&r.inputName, table[36])
	purego.RegisterFunc(&r.outputName, table[37])
	purego.RegisterFunc(&r.createTensor, table[48])
	purego.RegisterFunc(&r.tensorData, table[51])
	purego.RegisterFunc(&r.rank, table[61])
	purego.RegisterFunc(&r.dimensions, table[62])
	purego.RegisterFunc(&r.tensorShape, table[65])
	purego.RegisterFunc(&r.free, table[76])
	purego.RegisterFunc(&r.defaultAllocator, table[78])
	purego.RegisterFunc(&r.releaseStatus, table[93])
	purego.RegisterFunc(&r.releaseTensor, table[96])
	purego.RegisterFunc(&r.releaseShape, table[99])
	purego.RegisterFunc(&r.releaseOptions, table[100])
	purego.RegisterFunc(&r.metadata, table[111])
	purego.RegisterFunc(&r.lookUpMetadata, table[116])
	purego.RegisterFunc(&r.releaseMetadata, table[118])
	purego.RegisterFunc(&r.setOption, table[130])
	return r
}

// check turns the results of calls into an error, and releases them.
func (r *Runtime) check(results ...status) error {
	var failures []error
	for _, result := range results {
		if result != 0 {
			failures = append(failures, errors.New("ONNX Runtime: "+r.errorMessage(result)))
			r.releaseStatus(result)
		}
	}
	return errors.Join(failures...)
}

// goString copies a C string.
func goString(start *byte) string {
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(start), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(start, length))
}
