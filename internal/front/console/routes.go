package console

import (
	"net/http"
	"slices"
)

// route is one entry in the API, which has to keep working for ever. Only a
// POST changes anything, since chat apps open links to preview them.
type route struct {
	pattern string
	access  access
	serve   func(w http.ResponseWriter, r *http.Request, who caller) error
}

func (c *Console) routes() []route {
	return []route{
		{"GET /{$}", staticFile, c.servePage("main.js")},
		{"GET /question", staticFile, c.servePage("link.js")},
		{"GET /assets/{file}", staticFile, c.getAsset},

		{"GET /api/v1/state", ownerOnly, c.getState},
		{"GET /api/v1/events", ownerOnly, c.getEvents},

		{"POST /api/v1/tasks", ownerOnly, c.postTask},
		{"GET /api/v1/tasks/{id}", ownerOnly, c.getTask},
		{"POST /api/v1/tasks/{id}/control", ownerOnly, c.postControl},

		{"POST /api/v1/schedules/{name}/control", ownerOnly, c.postScheduleControl},

		{"GET /api/v1/questions/{id}", ownQuestion, c.getQuestion},
		{"POST /api/v1/questions/{id}/answer", ownQuestion, c.postAnswer},
		{"POST /api/v1/questions/{id}/input", ownerOnly, c.postInput},

		{"GET /api/v1/devices/{id}/screen", ownerOnly, c.getScreen},
		{"POST /api/v1/devices/{id}/drill", ownerOnly, c.postDrill},

		{"GET /api/v1/runs", ownerOnly, c.getRuns},
		{"GET /api/v1/runs/{id}", ownerOnly, c.getRun},
		{"GET /api/v1/runs/{id}/screens/{step}", ownerOnly, c.getRunScreen},
		{"GET /api/v1/runs/{id}/report", ownerOnly, c.getReport},
	}
}

func (c *Console) handler() http.Handler {
	mux := http.NewServeMux()
	// Even "not found" is only for those who have the token.
	rest := route{"/", ownerOnly, func(w http.ResponseWriter, r *http.Request, _ caller) error {
		return noRoute(w, r, mux)
	}}
	for _, rt := range append(c.routes(), rest) {
		mux.HandleFunc(rt.pattern, func(w http.ResponseWriter, r *http.Request) {
			who, err := c.admit(w, r, rt.access)
			if err == nil {
				err = rt.serve(w, r, who)
			}
			if err != nil {
				c.fail(w, r, err)
			}
		})
	}
	return c.guard(mux)
}

func noRoute(w http.ResponseWriter, r *http.Request, mux *http.ServeMux) error {
	methods := []string{http.MethodGet, http.MethodPost}
	i := slices.IndexFunc(methods, func(method string) bool {
		_, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL})
		return pattern != "/"
	})
	if i < 0 {
		return refuse(http.StatusNotFound, "there is no such route: docs/console.md lists them")
	}
	w.Header().Set("Allow", methods[i])
	return refuse(http.StatusMethodNotAllowed, "this route takes %s", methods[i])
}
