// The page is the editor, unless it holds baked clips: then it is a viewer of those.
/*! This page has three.js (© three.js authors), three-mesh-bvh (© Garrett Johnson) and Preact (© Jason
Miller) under the MIT licence, and idb-keyval (© Jake Archibald) under the Apache licence 2.0. */
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/views.css';
import './styles/messages.css';
import './styles/fields.css';
import { startEditor } from './panels/app';
import { startViewer } from './viewer';

const clips = document.getElementById('clips')?.textContent;
(clips ? startViewer(clips) : startEditor()).catch((error: Error) => {
  const notice = document.createElement('p');
  notice.className = 'failure';
  notice.role = 'alert';
  notice.textContent = `The page cannot start: ${error.message}`;
  document.body.replaceChildren(notice);
});
