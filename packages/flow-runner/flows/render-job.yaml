id: render_job
description: A client has a worker render a document, with two progress reports on the way.
tags: [webhooks]
build: { domain: jobs, version: v1, usecase: render }

profile:
  name: jobs
  parties:
    - { name: CLIENT, segment: client, uri: client_url }
    - { name: WORKER, segment: worker, uri: worker_url }
  envelope: { action: event, transaction_id: job_id, message_id: request_id, timestamp: sent_at }
  ack: { status: ok, accepted: true, refused: false, code: error.code, message: error.detail }

sequence:
  - key: submit
    type: submit
    owner: CLIENT
    pair: accepted
    description: Hand in a document
    input:
      - name: job
        schema:
          properties:
            format: { type: string, enum: [pdf, png], default: pdf }
    payload: { document: "# Invoice", format: "{{inputs.format}}" }
    schema:
      required: [document, format]
      properties:
        document: { type: string }
        format: { enum: [pdf, png] }
    save: { format: $.format }

  - key: accepted
    type: accepted
    owner: WORKER
    description: Queue it
    payload: { position: 1 }
    schema: { required: [position], properties: { position: { type: integer } } }

  - key: progress
    type: progress
    owner: WORKER
    unsolicited: true
    repeat: 2
    description: Report progress
    payload: { stage: rendering }
    schema: { required: [stage] }

  - key: finished
    type: finished
    owner: WORKER
    unsolicited: true
    description: Name the result
    payload: { file: "invoice.{{saved.format}}" }
    schema: { required: [file], properties: { file: { type: string } } }
    save: { file: $.file }

  - key: release
    type: release
    owner: CLIENT
    description: Let the worker delete it
    payload: { file: "{{saved.file}}" }
    schema: { required: [file] }

extraSequence:
  - { key: ping, type: ping, owner: CLIENT, pair: pong, description: Ask whether the worker is alive, payload: {} }
  - { key: pong, type: pong, owner: WORKER, description: Say so, payload: {} }
