id: retail_order
description: A buyer finds an item, gives a delivery address, and orders it. The order can be tracked at any time.
tags: [beckn, retail]
build: { domain: retail, version: 1.1.0, usecase: order }

base:
  context:
    version: "{{build.version}}"
    ttl: PT30S
    location: { country: { code: IND }, city: { code: "std:080" } }

sequence:
  - key: search
    type: search
    owner: BAP
    pair: on_search
    description: Ask what is on offer
    payload:
      message: { intent: { item: { descriptor: { name: tea } } } }
    schema:
      required: [message]
      properties:
        message: { type: object, required: [intent] }

  - key: on_search
    type: on_search
    owner: BPP
    description: List the items
    payload:
      message:
        catalog:
          providers:
            - id: shop-1
              descriptor: { name: Sample tea shop }
              items:
                - { id: tea-250, descriptor: { name: "Black tea, 250 g" }, price: { currency: INR, value: "180.00" } }
    schema:
      required: [message]
      properties:
        message:
          type: object
          required: [catalog]
          properties:
            catalog:
              type: object
              required: [providers]
              properties:
                providers: { type: array, minItems: 1, items: { type: object, required: [id, items] } }
    save:
      provider_id: $.message.catalog.providers[0].id

  - key: select
    type: select
    owner: BAP
    pair: on_select
    description: Choose an item
    input:
      - name: choice
        schema:
          properties:
            item_id: { type: string, minLength: 1, description: The id of an item in the catalog }
            quantity: { type: integer, minimum: 1, default: 1 }
          required: [item_id]
        sampleData: { item_id: tea-250 }
    payload:
      message:
        order:
          provider: { id: "{{saved.provider_id}}" }
          items:
            - { id: "{{inputs.item_id}}", quantity: { selected: { count: "{{inputs.quantity}}" } } }
    schema: &has-items
      required: [message]
      properties:
        message:
          type: object
          required: [order]
          properties:
            order:
              type: object
              required: [items]
              properties:
                items: { type: array, minItems: 1, items: { type: object, required: [id] } }
    save:
      items: $.message.order.items[*]

  - key: on_select
    type: on_select
    owner: BPP
    description: Quote a price, and ask for an address
    payload:
      message:
        order:
          items: "{{all.items}}"
          quote: { price: { currency: INR, value: "180.00" } }
          xinput: { required: true, form: { mime_type: text/html, url: "{{forms.address}}" } }
    schema:
      required: [message]
      properties:
        message:
          type: object
          required: [order]
          properties:
            order:
              type: object
              required: [quote, xinput]
              properties:
                xinput: { type: object, required: [form], properties: { form: { type: object, required: [url] } } }
    save:
      address: $.message.order.xinput.form.url

  - key: address
    type: HTML_FORM
    owner: BPP
    description: Give the delivery address
    form:
      title: Delivery address
      fields:
        - { name: street, label: Street, required: true }
        - { name: postcode, label: Postcode, required: true }
        - { name: slot, type: select, label: Time, options: [morning, evening] }
      answers: { street: 1 Sample Road, postcode: "560001" }

  - key: init
    type: init
    owner: BAP
    pair: on_init
    description: Start the order
    payload:
      message:
        order:
          items: "{{all.items}}"
          xinput: { form_response: { status: SUCCESS, submission_id: "{{saved.address}}" } }
    schema: *has-items

  - key: on_init
    type: on_init
    owner: BPP
    description: State the terms of payment
    payload:
      message:
        order:
          items: "{{all.items}}"
          payments: [{ type: ON-FULFILLMENT, status: NOT-PAID }]
    schema: *has-items

  - key: confirm
    type: confirm
    owner: BAP
    pair: on_confirm
    description: Place the order
    payload:
      message: { order: { items: "{{all.items}}" } }
    schema: *has-items

  - key: on_confirm
    type: on_confirm
    owner: BPP
    description: Accept the order
    payload:
      message: { order: { id: "{{uuid}}", status: ACTIVE, items: "{{all.items}}" } }
    schema: *has-items
    save:
      order_id: $.message.order.id

extraSequence:
  - key: track
    type: track
    owner: BAP
    pair: on_track
    description: Ask where the order is
    payload:
      message: { order_id: "{{saved.order_id?}}" }
    schema: { required: [message] }

  - key: on_track
    type: on_track
    owner: BPP
    description: Say where it is
    payload:
      message: { tracking: { status: active } }
    schema:
      required: [message]
      properties:
        message: { type: object, required: [tracking] }
