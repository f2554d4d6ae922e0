package model_test

import (
	"fmt"
	"image"

	"github.com/phoneagent/phoneagent/phone/model"
)

func ExampleNew() {
	client, err := model.New(model.Config{BaseURL: "http://localhost:11434", Name: "qwen3-vl:8b-instruct"})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer client.Close()

	// Pass client as phone.Config.Model.
	fmt.Println(client.Dialect(), "at", client.Address())
	// Output: qwen at http://localhost:11434/v1
}

func ExampleParse() {
	reply := "Thought: The search box is near the top.\nAction: click(start_box='(364,399)')"
	fmt.Println(model.Parse(model.UITARS, reply, image.Pt(728, 1596)))
	// Output: do(action="Tap", element=[500,250]) <nil>
}
