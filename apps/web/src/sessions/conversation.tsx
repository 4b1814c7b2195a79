import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Notice, Waiting } from '../parts.js';
import { useRedraw } from '../redraw.js';
import { takeFocus } from '../scroll.js';
import { MarksContext } from '../text/marks.js';
import { useMessages } from './pages.js';
import type { PaneProps } from './pane.js';
import { PlaceKeeper } from './place.js';
import { targetOf } from './target.js';
import { Turn, unfold } from './turn.js';
import { useVirtualRows } from './virtual.js';

export function Conversation({ session, reference, route }: PaneProps): VNode {
  const scroller = useRef<HTMLElement>(null);
  const focused = useRef<Element>(undefined);
  const rows = useVirtualRows(scroller, session.total);
  const items = rows.getVirtualItems();
  const messages = useMessages(reference, session, items[0]?.index ?? 0, items.at(-1)?.index ?? 0);
  const target = targetOf(route, session.total);
  const words = route.params.getAll('mark');
  const [place] = useState(() => new PlaceKeeper(rows));
  const redraw = useRedraw();
  const { below } = place;

  function update(): void {
    place.update();
    if (place.below !== below) redraw();
  }
  useLayoutEffect(() => {
    if (place.arrive(reference, route.entry, target) && target?.unfolds) unfold(reference, target.index);
    takeFocus(scroller.current);
    redraw();
  }, [route.entry]);
  useLayoutEffect(() => {
    place.follow(session);
    update();
    // A row that is scrolled away takes the focus with it, and the keys would stop working.
    if (focused.current?.isConnected === false && document.activeElement === document.body) takeFocus(scroller.current);
  });

  function goTo(end: 'Home' | 'End'): void {
    place.hold(end === 'End' ? 'end' : { index: 0, offset: -Infinity });
    takeFocus(scroller.current);
    update();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'End' && event.key !== 'Home') return;
    event.preventDefault();
    goTo(event.key);
  }

  return (
    <div class="conversation">
      {messages.error && <Waiting query={messages} />}
      <section
        class="scroll"
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-label="Messages"
        onScroll={update}
        onKeyDown={onKeyDown}
        // What is unfolded by a click or a key has to stay under it.
        onClickCapture={() => place.hold()}
        onFocusIn={(event) => {
          focused.current = event.target as Element;
        }}
      >
        {session.total === 0 && <Notice title="This session has no messages" />}
        <div class="messages" style={{ height: `${rows.getTotalSize()}px` }}>
          {items.map(({ index, start, size }) => {
            const message = messages.at(index);
            const isTarget = index === target?.index;
            return (
              <article
                key={index}
                ref={rows.measureElement}
                class="message"
                data-index={index}
                data-role={message?.role}
                data-target={String(isTarget)}
                aria-busy={!message}
                style={{ transform: `translateY(${start}px)`, '--height': `${size}px` }}
              >
                <MarksContext.Provider value={{ words, isHit: isTarget }}>
                  {message ? (
                    <Turn {...{ message, session, reference }} targetCall={isTarget ? target.call : undefined} />
                  ) : (
                    <div class="pending" />
                  )}
                </MarksContext.Provider>
              </article>
            );
          })}
        </div>
      </section>
      {below !== 'nothing' && (
        <button type="button" class="to-end" data-news={String(below === 'news')} onClick={() => goTo('End')}>
          ↓ {below === 'news' ? 'New below' : 'End'}
        </button>
      )}
    </div>
  );
}
